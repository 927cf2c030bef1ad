"""What a running clock asks of the phone, with stand-ins for the parts that Chromium lacks."""

from playwright.sync_api import expect

PHONE = """navigator.audioSession = { type: "auto" };
    window.grants = false;
    navigator.wakeLock.request = async () => {
      if (!grants) throw new DOMException("Low battery", "NotAllowedError");
      return (window.lock = { release() { this.released = true; } });
    };"""


def test_a_screen_that_may_sleep_is_reported_and_the_alarm_is_not_muted(phone):
    page = phone("/clock")
    expect(page.locator("#time")).to_have_text("20:00")
    page.evaluate(f"() => {{ {PHONE} }}")
    note = page.locator("#device")
    page.locator("#toggle").click()
    expect(note).to_contain_text("refused to keep the screen on")
    assert page.evaluate("navigator.audioSession.type") == "playback"

    page.evaluate("grants = true")
    page.locator("#time").click()
    expect(note).not_to_contain_text("screen")
    page.evaluate("lock.onrelease()")
    expect(note).to_contain_text("refused to keep the screen on")

    page.evaluate("delete Navigator.prototype.wakeLock")
    expect(note).to_contain_text("cannot keep the screen on")
    page.locator("#toggle").click()
    expect(note).to_be_empty()
    assert page.evaluate("[navigator.audioSession.type, lock.released]") == ["auto", True]
