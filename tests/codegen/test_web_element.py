"""The exported custom element, in a site that Vite builds."""

import io
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from studio import api
from tests.codegen.code_hosts import SIZE
from tests.support import needs_linux, read

COLOURS = {"Red": (200, 0, 0), "Green": (0, 200, 0), "Blue": (0, 0, 200)}
CAROUSEL = "circular-reveal-effect"


def succeed(*command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def write_modules(folder):
    for name, source in {"reveal": "circular-reveal", "blur": "blur", "band": "band"}.items():
        api.code(api.load(source, size=SIZE), "web", folder / f"{name}.js")


def write_slides(folder):
    folder.mkdir(exist_ok=True)
    for name, colour in COLOURS.items():
        Image.new("RGB", (40, 40), colour).save(folder / f"{name.lower()}.png")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    needs_linux("npm")
    folder = tmp_path_factory.mktemp("site")
    shutil.copytree(Path(__file__).parent.parent / "data/site", folder, dirs_exist_ok=True)
    write_modules(folder)
    write_slides(folder / "public")
    succeed("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", folder=folder)
    succeed("npm", "exec", "--no", "--", "vite", "build", folder=folder)
    return folder


def shown(page, selector):
    return read(io.BytesIO(page.locator(selector).screenshot()))[..., :3]


def colour_of(page, selector=CAROUSEL):
    (colour,) = np.unique(shown(page, selector)[2:-2, 2:-2].reshape(-1, 3), axis=0)
    return tuple(colour)


def wait_until_drawn(page):
    page.locator("slot.drawn").first.wait_for(state="attached")


def test_the_types_hold_with_react_and_without_and_a_server_can_import_it(site):
    tsc = site / "node_modules/.bin/tsc"
    succeed(tsc, folder=site)
    write_modules(Path())
    for name in ("tsconfig.json", "package.json", "uses.ts"):
        shutil.copy(site / name, name)
    succeed(tsc, folder=".")
    succeed("node", "reveal.js", folder=".")


@pytest.mark.parametrize("name", ["plain.html", "react.html"])
def test_a_carousel_goes_both_ways_and_shows_only_its_slide_to_a_screen_reader(site, visit, name):
    page = visit(name, site / "dist")
    wait_until_drawn(page)
    assert colour_of(page) == COLOURS["Red"]
    page.evaluate(f"""() => {{
        const element = document.querySelector("{CAROUSEL}"), effect = element.effect;
        window.changes = 0;
        element.addEventListener("slidechange", () => changes++);
        effect.onframe = () => effect.playing && times.push(effect.time);
    }}""")
    moves = [("Next", "Green"), ("Previous", "Red"), ("Previous", "Blue"), ("Next", "Red")]
    for count, (button, slide) in enumerate(moves, 1):
        page.evaluate("window.times = []")
        page.get_by_text(button).click()
        page.wait_for_function(f"changes === {count}")
        assert page.evaluate("times[0]") == (0 if button == "Next" else 0.2)
        assert colour_of(page) == COLOURS[slide]
        assert [image.get_attribute("alt") for image in page.get_by_role("img").all()] == [slide]
    assert page.eval_on_selector(CAROUSEL, "e => e.effect.values.glowColor") == [0, 1, 0, 1]
    if name == "react.html":
        assert page.locator("output").text_content() == "4"
        assert colour_of(page, "#played") == COLOURS["Blue"]


@pytest.fixture
def page_of(visit):
    def open_page(body, script="", **options):
        write_modules(Path())
        write_slides(Path())
        imports = 'import "./reveal.js"; import "./blur.js"; import "./band.js";'
        head = f'<script>{script}</script><script type="module">{imports}</script>'
        Path("index.html").write_text(f'<!doctype html>{head}<body style="margin: 0">{body}')
        return visit("index.html", **options)

    return open_page


def carousel(attributes=""):
    slides = "".join(f'<img src="{name.lower()}.png">' for name in COLOURS)
    return f'<{CAROUSEL} style="width: 192px" duration="0.1" {attributes}>{slides}</{CAROUSEL}>'


def test_it_turns_by_itself_and_hasty_calls_end_on_the_last_slide_asked_for(page_of):
    page = page_of(carousel('interval="0.05"'))
    page.wait_for_function(f"document.querySelector('{CAROUSEL}').index === 2")
    script = """async element => {
        element.paused = true;
        await element.goTo(0);
        await Promise.all([element.next(), element.next(), element.next(), element.previous()]);
        return element.index;
    }"""
    assert page.eval_on_selector(CAROUSEL, script) == 2
    assert colour_of(page) == COLOURS["Blue"]


def test_a_long_page_holds_contexts_only_near_the_screen(page_of):
    page = page_of(carousel('progress="1"') * 30)
    live = f"[...document.querySelectorAll('{CAROUSEL}')].map(element => !!element.effect)"
    page.wait_for_function(f"{live}[0]")
    page.evaluate("scrollTo(0, 1e5)")
    page.wait_for_function(f"{live}[29] && !{live}[0]")
    assert sum(page.evaluate(live)) == 5
    page.locator(f"{CAROUSEL}:last-of-type slot.drawn").wait_for(state="attached")
    assert colour_of(page, f"{CAROUSEL}:last-of-type") == COLOURS["Green"]


STICKY = carousel('scroll-range="contain"').replace('style="', 'style="position: sticky; top: 0; ')


def test_a_sticky_element_plays_as_its_parent_scrolls(page_of):
    page = page_of(f'<section style="height: 1400px">{STICKY}</section>')
    wait_until_drawn(page)
    for top, time in [(250, 0.025), (1000, 0.1)]:
        page.evaluate(f"scrollTo(0, {top})")
        page.wait_for_function(f"document.querySelector('{CAROUSEL}').effect.time === {time}")
    assert colour_of(page) == COLOURS["Green"]


def test_in_a_shadow_root_it_plays_as_the_host_scrolls(page_of):
    page = page_of('<section style="height: 1400px"></section>')
    page.eval_on_selector(
        "section", "(host, html) => host.attachShadow({ mode: 'open' }).innerHTML = html", STICKY
    )
    wait_until_drawn(page)
    page.evaluate("scrollTo(0, 250)")
    element = f"document.querySelector('section').shadowRoot.querySelector('{CAROUSEL}')"
    page.wait_for_function(f"{element}.effect.time === 0.025")


def test_without_webgl_the_slides_still_change(page_of):
    page = page_of(
        carousel(), "HTMLCanvasElement.prototype.getContext = () => (asked = true, null)"
    )
    page.wait_for_function("window.asked")
    page.eval_on_selector(CAROUSEL, "element => element.next()")
    assert colour_of(page) == COLOURS["Green"]


def test_another_sites_slide_is_drawn_and_a_broken_one_is_passed(page_of):
    page = page_of(
        carousel().replace("red.png", "http://cdn.test/red.png").replace("green", "gone")
    )
    page.wait_for_function(f"document.querySelector('{CAROUSEL}').effect")
    page.eval_on_selector(
        CAROUSEL, "async element => { await element.next(); await element.next(); }"
    )
    wait_until_drawn(page)
    assert colour_of(page) == COLOURS["Blue"]
    page.eval_on_selector(CAROUSEL, "element => element.setAttribute('progress', 1)")
    assert colour_of(page) == COLOURS["Red"]


def test_a_filter_takes_its_child_and_a_generator_lies_behind_its_children(page_of):
    halves = np.zeros((108, 192, 3), np.uint8)
    halves[:, 96:] = 255
    Image.fromarray(halves).save("halves.png")
    page = page_of(
        '<blur-effect radius="0.03" paused style="width: 192px"><img src="halves.png"></blur-effect>'
        '<band-effect style="width: 192px"><p style="width: 20px; height: 20px; background: red"></p></band-effect>'
    )
    wait_until_drawn(page)
    blurred = api.render(api.load("blur", input="halves.png", values={"radius": 0.03}))[..., :3]
    assert np.abs(shown(page, "blur-effect") - blurred.astype(float)).mean() < 1
    page.wait_for_function("document.querySelector('band-effect').effect?.time > 0")
    assert colour_of(page, "p") == (255, 0, 0)


def test_new_values_do_not_put_off_the_next_slide(page_of):
    spy = """const waits = [], later = setTimeout;
        setTimeout = (action, delay) => (delay >= 1e6 && waits.push(delay), later(action, delay));"""
    page = page_of(carousel('interval="1000"'), spy)
    wait_until_drawn(page)
    script = """async element => {
        element.values = { softness: 0.3 };  // as React does at each render
        element.setAttribute("interval", 2000);
        await element.next();
        return waits;
    }"""
    assert page.eval_on_selector(CAROUSEL, script) == [1e6, 2e6, 2e6]


def test_a_change_straight_after_a_call_for_the_shown_slide_is_played(page_of):
    page = page_of(carousel())
    wait_until_drawn(page)
    page.eval_on_selector(CAROUSEL, "element => (element.goTo(0), element.next())")
    assert colour_of(page) == COLOURS["Green"]


def test_properties_that_are_set_before_the_module_has_loaded_count(page_of):
    early = "Object.assign(document.body.firstChild, { index: 2, values: { softness: 0.3 } })"
    page = page_of(f"{carousel()}<script>{early}</script>")
    wait_until_drawn(page)
    assert page.eval_on_selector(CAROUSEL, "element => element.effect.values.softness") == 0.3
    assert colour_of(page) == COLOURS["Blue"]


def test_another_sites_image_is_followed_when_its_address_changes(page_of):
    page = page_of(carousel().replace("red.png", "http://cdn.test/red.png"))
    wait_until_drawn(page)
    script = """async element => {
        const src = "http://cdn.test/blue.png";
        await new Promise(onload => Object.assign(element.firstChild, { onload, src }));
        await element.effect.ready;
    }"""
    page.eval_on_selector(CAROUSEL, script)
    assert colour_of(page) == COLOURS["Blue"]


def test_the_slide_shows_as_it_is_while_the_context_is_lost(page_of):
    page = page_of(carousel('progress="1"'))
    wait_until_drawn(page)
    lose = "e => (window.losing = e.effect.gl.getExtension('WEBGL_lose_context')).loseContext()"
    page.eval_on_selector(CAROUSEL, lose)
    page.locator("slot.drawn").wait_for(state="detached")
    assert colour_of(page) == COLOURS["Red"]
    page.evaluate("losing.restoreContext()")
    wait_until_drawn(page)
    assert colour_of(page) == COLOURS["Green"]


@pytest.fixture
def dimming(visit):
    """Opens a filter that does not move. Its value has the name of a method of every element."""

    def open_page(child):
        Path("dim.glsl").write_text(
            '// kind = "filter"\n// params.blur = { type = "float", default = 1, min = 0, max = 1 }\n'
            "\nvec4 apply(vec2 p) { return vec4(source().rgb * blur, 1.0); }\n"
        )
        api.code(api.load("dim.glsl", size=SIZE), "web", "dim.js")
        write_slides(Path())
        Path("index.html").write_text(
            f'<script type="module" src="dim.js"></script><dim-effect blur="0">{child}</dim-effect>'
        )
        wait_until_drawn(page := visit("index.html"))
        return page

    return open_page


def test_a_value_named_like_a_method_has_its_attribute(dimming):
    assert colour_of(dimming('<img src="red.png">'), "dim-effect") == (0, 0, 0)


@pytest.mark.parametrize(("child", "plays"), [('<img src="red.png">', False), ("<canvas />", True)])
def test_a_still_filter_keeps_drawing_only_what_may_change_unseen(dimming, child, plays):
    assert dimming(child).eval_on_selector("dim-effect", "e => e.effect.playing") == plays
