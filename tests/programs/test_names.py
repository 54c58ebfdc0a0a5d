"""The name of a traced kernel's series."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kernelwatch.traces.names import MAX_NAME_LENGTH, series_name

_DISPATCHED = (
    "void at::native::vectorized_elementwise_kernel<4, at::native::GeluCUDAKernelImpl("
    "at::TensorIteratorBase&, at::native::GeluType)::{lambda()#%d}::operator()() const::"
    "{lambda(%s)#1}, std::array<char*, 2ul> >(int, std::array<char*, 2ul>)"
)


@pytest.mark.parametrize(
    ("raw", "name"),
    [
        ("void ns::(anonymous namespace)::scale<float, 4>(float*, int)", "ns::scale<float, 4>"),
        ("_GLOBAL__N__1a2b3c4d_7_main_cu_5e6f::fill(float*)", "fill"),
        (
            "void cub::CUB_200700_900_NS::Reduce<cub::_V_300001_SM_900::Sum>(int)",
            "cub::Reduce<Sum>",
        ),
        ("void pick<(Mode)1, true>(int (*)(float))", "pick<(Mode)1, true>"),
        (
            "void each<copy_cuda(at::Iterator&)::{lambda(float)#2}>(int)",
            "each<copy_cuda::lambda[float]#2>",
        ),
        ("__nv_static_19__512d8c8c_4_a_cu_23__Z4fillPf", "_Z4fillPf"),
        ("triton_poi_fused_add_gelu_12", "triton_poi_fused_add_gelu"),
        ("loop_add_fusion_3", "loop_add_fusion"),
        ("softmax_kernel_0d1d2de3", "softmax_kernel"),
        ("nvjet_sm90_tst_128x64_64x8", "nvjet_sm90_tst_128x64_64x8"),
        ("cudapy::add[abi:v1][abi:cw51cXTL](Array<float, 1>)", "cudapy::add"),
        (
            _DISPATCHED % (2, "float"),
            "at::native::vectorized_elementwise_kernel<4, GeluCUDAKernelImpl::lambda[float], "
            "array<char*, 2ul>>",
        ),
    ],
)
def test_what_varies_by_build_is_stripped(raw, name):
    assert series_name(raw) == name


def test_a_dtype_tells_kernels_apart_and_its_place_in_a_macro_does_not():
    assert series_name(_DISPATCHED % (2, "float")) == series_name(_DISPATCHED % (7, "float"))
    assert series_name(_DISPATCHED % (2, "float")) != series_name(_DISPATCHED % (2, "c10::Half"))


def test_long_names_that_differ_only_at_the_end_stay_apart():
    assert series_name(f"k<{'Tile, ' * 99}1>()") != series_name(f"k<{'Tile, ' * 99}2>()")


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.sampled_from([*"()<>{}:, _#1a", "void ", "::", "{lambda(", "fusion"])))
def test_any_name_gives_a_short_one(parts):
    assert 0 < len(series_name("".join(parts) * 20)) <= MAX_NAME_LENGTH
