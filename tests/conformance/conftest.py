import pytest

pytest.register_assert_rewrite("tests.conformance.harness")


@pytest.fixture(params=["v1", "v2"])
def model(request):
    return request.param
