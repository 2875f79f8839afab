from tests.wear.driver import Driver


def test_a_short_random_session(qtbot, tmp_path):
    driver = Driver(tmp_path, seed=0)
    try:
        driver.run(120)
    finally:
        driver.user.leave()
    assert driver.checks["settled"] and len(driver.done) > 15
