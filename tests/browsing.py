"""What the tests of the page share: a few things that a person does."""

from contextlib import contextmanager

from playwright.sync_api import expect

MARKUP = "<script>alert(1)</script><img src=x>"
CELLAR = f"Wine,Price,Quantity\nChablis 2021,28,2\n2016 Barolo {MARKUP},70,1\nTawny Port,30,1\nSancerre,20,0\n"
PHONE = {"width": 360, "height": 640}

expect.set_options(timeout=20_000)


@contextmanager
def watched(browser, home, **options):
    """A first visit. No journey may raise an error, break the content security policy or ask for what is elsewhere."""
    faults, context = [], browser.new_context(base_url=home, **options)
    origin = "/".join(home.split("/")[:3])
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("dialog", lambda dialog: faults.append(dialog))
    context.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message))
    context.on("request", lambda sent: sent.url.startswith((home, f"blob:{origin}/")) or faults.append(sent))
    page = context.new_page()
    page.goto(home)
    yield page
    context.close()
    assert not faults


def give(page, name, text, button="Open a file of wines"):
    page.get_by_label(button).set_input_files({"name": name, "mimeType": "text/csv", "buffer": text.encode()})


def give_list(page, text=CELLAR, name="mine.csv"):
    """Give a list of wines, and wait until it is the chosen one."""
    give(page, name, text)
    expect(page.get_by_label("Choose from").locator(":checked")).to_have_text(f"From {name}")


def visit(page, view):
    page.get_by_role("banner").get_by_role("link", name=view, exact=True).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def field(page, name):
    return page.get_by_role("combobox", name=name, exact=True)


def row(page, text):
    return page.locator(".rows > li").filter(has=page.locator("strong", has_text=text))


def expect_wines(page, pairings):
    expect(page.locator(".ranked .place")).to_have_text([each.wine.name for each in pairings])


def expect_clear_of_the_bar(page, element):
    expect(element).to_be_in_viewport(ratio=1)
    bar = page.get_by_role("navigation").bounding_box()["y"]
    assert element.evaluate("each => each.getBoundingClientRect().bottom") <= bar


def hold(page, route):
    """Hold back the requests to a route of the API. The function that is returned lets them through."""
    held = []
    page.route(f"**/api/{route}*", lambda request: held.append(request))

    def release():
        while not held:
            page.wait_for_timeout(20)
        for request in held:
            request.continue_()
        page.unroute(f"**/api/{route}*")

    return release
