"""A laptop hosts the site, and a phone reaches it by plain HTTP."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.site import Site
from tests.support.table import api

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def pasted(page):
    page.goto("/sign-in")
    page.get_by_label("Name").press("ControlOrMeta+V")
    return page.get_by_label("Name").input_value()


def test_a_taken_name_leads_by_a_scanned_code_back_to_the_invitation(open_page):
    with Site("--host", "0.0.0.0") as site:
        if not (printed := re.search(r"Others on this network open (\S+)/", site.output())):
            pytest.skip("This machine is on no network.")
        origin, laptop, phone = printed[1], open_page(site), open_page(site, **PHONE)
        laptop.goto("/")
        api(laptop, "PATCH", "/me", {"name": "Åse"})
        invitation = f"{origin}/invite/{site.guest().post('/leagues', name='Hytta').json()['invite']}"

        phone.goto(invitation)
        assert not phone.evaluate("isSecureContext")
        phone.get_by_role("button", name="Join the league").click()
        expect(phone.get_by_label("Your name")).to_be_focused()
        phone.get_by_label("Your name").fill("åse")
        phone.get_by_role("button", name="Join the league").click()
        phone.get_by_role("dialog", name="Is that you?").get_by_text("on another device").click()
        phone.wait_for_url("**/continue?*")

        laptop.goto("/settings")
        laptop.get_by_role("link", name="Continue on another device").click()
        laptop.get_by_role("button", name="Show the code").click()
        expect(laptop.locator(".device-code code")).to_have_text(f"{origin}/continue")
        code = laptop.locator("#device-code").text_content()
        laptop.reload()  # It must not ask for a new code, which would end this one.
        phone.goto(f"{origin}/continue#{code}")
        expect(phone.locator("h1")).to_have_text("Continue as Åse?")
        phone.get_by_role("button", name="Yes, that is me").click()
        expect(phone).to_have_url(invitation)
        phone.go_back()
        expect(phone.locator("h1")).to_have_text("Continue with a code")
        phone.go_forward()
        with phone.expect_websocket() as socket:
            phone.get_by_role("button", name="Join the league").click()
        socket.value.wait_for_event("framereceived")

        laptop.goto(phone.url.removeprefix(origin))
        for page in (phone, laptop):
            page.get_by_role("button", name="Share the link").click()
            expect(page.get_by_text("Copied")).to_be_visible()
            assert pasted(page) == invitation
        assert code not in site.output()


def test_share_warns_of_a_link_that_opens_only_here(open_page, site):
    page = open_page(**PHONE)
    page.goto(f"/races/{api(page, 'POST', '/races', {'game': 'yukon'})['id']}")
    invite = page.get_by_role("button", name="Invite someone")
    expect(invite).to_be_in_viewport(ratio=0.99)
    invite.click()
    expect(page.locator("#share-warning")).to_contain_text("--host 0.0.0.0")
