"""What a reader of the page does and sees."""

# Each text is noted with its size on the screen, and its place there.
_PAINT = """() => {
    const { context, ratio } = viewer.pen;
    const texts = [];
    context.fillText = (text, x, y) => {
        const turn = context.getTransform();
        const size = context.font.match(/([\\d.]+)px/)[1] * Math.hypot(turn.a, turn.b) / ratio;
        const place = turn.transformPoint({ x, y });
        texts.push({ text, size, x: place.x / ratio, y: place.y / ratio });
    };
    viewer.paint();
    delete context.fillText;
    return texts;
}"""
_ARROWS = """() => {
    const outlines = [];
    viewer.pen.path = (outline, { dashes }) => dashes?.length && outlines.push(outline);
    viewer.paint();
    delete viewer.pen.path;
    return outlines.filter((outline) => outline.includes("C")).length;
}"""


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def scrub(page, step):
    page.locator("#scrubber").fill(str(step))


def spot(page, node):
    x, y = page.evaluate("node => viewer.camera.place(node)", node)
    box = page.locator("#tree").bounding_box()
    return box["x"] + x, box["y"] + y + 3


def double_click(page, x, y):
    page.mouse.dblclick(x, y)
    if page.context.browser.browser_type.name == "firefox":  # its driver makes two single clicks
        page.dispatch_event("#tree", "dblclick", {"clientX": x, "clientY": y})


def lettering(page):
    """The texts that one frame writes on the canvas, each with `text`, `size`, `x` and `y`."""
    return page.evaluate(_PAINT)


def painted(page):
    return [line["text"] for line in lettering(page)]


def arrows(page):
    return page.evaluate(_ARROWS)


def texts(page, selector):
    return [text.replace("\xa0", " ") for text in page.locator(selector).all_text_contents()]


def facts(page):
    return dict(zip(texts(page, "#facts dt"), texts(page, "#facts dd"), strict=True))
