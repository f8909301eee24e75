"""One name for a card, however it is spelt."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocean_gpu_catalog.names import CARDS, resolve


@pytest.mark.parametrize(
    ("product", "memory_mib", "name"),
    [
        ("NVIDIA-A100-SXM4-80GB", 81920, "A100-80GB"),
        ("NVIDIA A100 80GB PCIe", None, "A100-80GB"),
        ("A100-80GB", None, "A100-80GB"),
        ("NVIDIA A100-PCIE-40GB", 40960, "A100-40GB"),
        ("Tesla-V100-SXM2-32GB", 32768, "V100-32GB"),
        ("V100", None, "V100"),
        ("NVIDIA H100 80GB HBM3", 81559, "H100-80GB"),
        ("NVIDIA-H100-NVL", 95830, "H100-94GB"),
        ("NVIDIA A10", 23028, "A10"),
        ("NVIDIA L40", None, "L40"),
        ("NVIDIA L4", None, "L4"),
        ("NVIDIA GeForce RTX 3090 Ti", None, "RTX 3090 Ti"),
        ("NVIDIA RTX 6000 Ada Generation", None, "RTX 6000 Ada"),
    ],
)
def test_a_known_card_has_one_name(product, memory_mib, name):
    assert resolve(product, memory_mib).name == name


@pytest.mark.parametrize("product", ["", "NVIDIA", "A1000", "NVIDIA-A100-SXM4-80GB-MIG-1g.10gb", "RTX 4090 Laptop GPU"])
def test_what_is_not_known_is_not_guessed(product):
    assert resolve(product) is None


@settings(derandomize=True, database=None)
@given(st.sampled_from(sorted(CARDS)), st.sampled_from(" -_"), st.sampled_from([str.upper, str.lower]), st.data())
def test_separators_case_and_brands_change_nothing(model, separator, case, data):
    memory = data.draw(st.sampled_from(CARDS[model]))

    card = resolve(case(f"NVIDIA {model} PCIe {memory}GB").replace(" ", separator))

    assert (card.model, card.memory_gb) == (model, memory)
