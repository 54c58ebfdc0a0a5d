def indexing(table, index, gain):
    return gain * table[index]
