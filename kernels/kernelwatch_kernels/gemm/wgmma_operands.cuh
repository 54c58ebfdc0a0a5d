// Inline PTX has no arrays, so each of a thread's sums is an operand of its own. SUMS_n(C) passes n
// of them with the constraint C, and NAMES_n refers to them.
#pragma once

// clang-format off
#define FOUR(C, i) C(sums[i]), C(sums[i + 1]), C(sums[i + 2]), C(sums[i + 3])
#define SUMS_8(C) FOUR(C, 0), FOUR(C, 4)
#define SUMS_16(C) SUMS_8(C), FOUR(C, 8), FOUR(C, 12)
#define SUMS_24(C) SUMS_16(C), FOUR(C, 16), FOUR(C, 20)
#define SUMS_32(C) SUMS_24(C), FOUR(C, 24), FOUR(C, 28)
#define SUMS_40(C) SUMS_32(C), FOUR(C, 32), FOUR(C, 36)
#define SUMS_48(C) SUMS_40(C), FOUR(C, 40), FOUR(C, 44)
#define SUMS_56(C) SUMS_48(C), FOUR(C, 48), FOUR(C, 52)
#define SUMS_64(C) SUMS_56(C), FOUR(C, 56), FOUR(C, 60)
#define SUMS_72(C) SUMS_64(C), FOUR(C, 64), FOUR(C, 68)
#define SUMS_80(C) SUMS_72(C), FOUR(C, 72), FOUR(C, 76)
#define SUMS_88(C) SUMS_80(C), FOUR(C, 80), FOUR(C, 84)
#define SUMS_96(C) SUMS_88(C), FOUR(C, 88), FOUR(C, 92)
#define SUMS_104(C) SUMS_96(C), FOUR(C, 96), FOUR(C, 100)
#define SUMS_112(C) SUMS_104(C), FOUR(C, 104), FOUR(C, 108)
#define SUMS_120(C) SUMS_112(C), FOUR(C, 112), FOUR(C, 116)
#define SUMS_128(C) SUMS_120(C), FOUR(C, 120), FOUR(C, 124)
#define NAMES_8 "%0, %1, %2, %3, %4, %5, %6, %7"
#define NAMES_16 NAMES_8 ", %8, %9, %10, %11, %12, %13, %14, %15"
#define NAMES_24 NAMES_16 ", %16, %17, %18, %19, %20, %21, %22, %23"
#define NAMES_32 NAMES_24 ", %24, %25, %26, %27, %28, %29, %30, %31"
#define NAMES_40 NAMES_32 ", %32, %33, %34, %35, %36, %37, %38, %39"
#define NAMES_48 NAMES_40 ", %40, %41, %42, %43, %44, %45, %46, %47"
#define NAMES_56 NAMES_48 ", %48, %49, %50, %51, %52, %53, %54, %55"
#define NAMES_64 NAMES_56 ", %56, %57, %58, %59, %60, %61, %62, %63"
#define NAMES_72 NAMES_64 ", %64, %65, %66, %67, %68, %69, %70, %71"
#define NAMES_80 NAMES_72 ", %72, %73, %74, %75, %76, %77, %78, %79"
#define NAMES_88 NAMES_80 ", %80, %81, %82, %83, %84, %85, %86, %87"
#define NAMES_96 NAMES_88 ", %88, %89, %90, %91, %92, %93, %94, %95"
#define NAMES_104 NAMES_96 ", %96, %97, %98, %99, %100, %101, %102, %103"
#define NAMES_112 NAMES_104 ", %104, %105, %106, %107, %108, %109, %110, %111"
#define NAMES_120 NAMES_112 ", %112, %113, %114, %115, %116, %117, %118, %119"
#define NAMES_128 NAMES_120 ", %120, %121, %122, %123, %124, %125, %126, %127"
// clang-format on
