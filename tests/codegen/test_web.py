"""The exported class, as a site uses it."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

from studio import api
from studio.animation.values import Key, Track
from studio.foundation.errors import UsageError
from tests import browser
from tests.codegen.code_hosts import SIZE, case_for, sample
from tests.support import read, write

HELPERS = """
const canvas = document.querySelector("canvas");
const frames = async (count = 2) => { while (count--) await new Promise(requestAnimationFrame); };
const shot = () => canvas.toDataURL();
const refusal = async action => { try { await action(); } catch (error) { return error.message; } };
const { default: Effect } = await import("/effect.js");
const photos = { from: "mountains.png", to: "brushes.png" };
"""


@pytest.fixture
def run(visit):
    """Runs a script on a page with a canvas and the module. Pictures come back as arrays."""

    def run_script(script, project=None, body='<canvas width="192" height="108"></canvas>', **page):
        api.code(project or case_for("circular-reveal", "web").project, "web", "effect.js")
        Path("index.html").write_text(f'<!doctype html><body style="margin: 0">{body}')
        run_script.page = visit("index.html", **page)
        return [
            browser.from_data_url(one) if str(one).startswith("data:") else one
            for one in run_script.page.evaluate(f"async () => {{{HELPERS}{script}}}")
        ]

    return run_script


def reveal_at(progress, **values):
    project = case_for("circular-reveal", "web", easing="linear", values=values).project
    return api.render(project, progress * project.duration)


def gap(a, b):
    return np.abs(np.asarray(a, float) - b).mean()


def test_the_types_lie_beside_the_module_and_neither_is_replaced_unasked():
    Path("fx.v2.d.ts").write_text("mine")
    with pytest.raises(UsageError, match=r"fx\.v2\.d\.ts exists"):
        api.code(api.load("band"), "web", "fx.v2.js")
    assert not Path("fx.v2.js").exists()
    assert api.code(api.load("band"), "web", "fx.v2.js", overwrite=True) == []
    assert "export class BandEffect " in Path("fx.v2.d.ts").read_text()


def test_every_kind_of_picture_is_drawn_upright(run):
    still = api.load("blur", input=sample("mountains.jpg"), values={"radius": 0}, duration=0.1)
    api.export(still, "clip.webm")
    *shots, filmed, refused = run("""
        const image = Object.assign(new Image(), { src: "mountains.png" });
        await image.decode();
        const copy = Object.assign(document.createElement("canvas"), { width: 192, height: 108 });
        const video = Object.assign(document.createElement("video"), { src: "clip.webm", preload: "none" });
        copy.getContext("2d").drawImage(image, 0, 0);
        const effect = new Effect(canvas), shots = [];
        for (const from of ["mountains.png", new URL(image.src), image, copy, await createImageBitmap(image), video]) {
            effect.pictures.from = from;
            await effect.ready;
            shots.push(shot());
        }
        return [...shots, await refusal(() => effect.pictures.from = 7)];""")
    assert [gap(shot, read("mountains.png")) < 0.5 for shot in shots] == [True] * 5
    assert gap(filmed, read("mountains.png")) < 4
    assert refused.startswith("A picture is a URL")


def test_a_picture_is_fitted_as_object_fit_would(run):
    with Image.open(sample("brushes.jpg")) as photo:
        (tall := photo.resize((432, 432), Image.Resampling.BICUBIC)).save("tall.png")
    shots = run("""
        const effect = new Effect(canvas, { from: "tall.png" }), shots = [];
        await effect.ready;
        for (const fit of ["cover", "contain", "fill"]) shots.push((effect.fit = fit, await frames(), shot()));
        return shots;""")
    expected = [ImageOps.fit(tall, SIZE), ImageOps.pad(tall, SIZE), tall.resize(SIZE)]
    assert max(map(gap, shots, expected)) < 3


def test_an_image_that_changes_or_fails_is_not_left_showing(run):
    first, second, failed, message, played = run("""
        const image = Object.assign(new Image(), { srcset: "mountains.png" });
        const effect = new Effect(canvas, { from: image }, { duration: 0.01 });
        const after = async (event, srcset) => {
            await new Promise(done => Object.assign(image, { [event]: done, srcset }));
            await frames();
            return shot();
        };
        await effect.ready;
        return [shot(), await after("onload", "brushes.png"), await after("onerror", "gone.png"),
            await refusal(() => effect.ready), await effect.play().then(() => effect.time)];""")
    assert gap(first, read("mountains.png")) < 0.5
    assert gap(second, read("brushes.png")) < 0.5
    assert not failed.any()
    assert (message, played) == ("Could not load http://site.test/gone.png.", 0.01)


def test_progress_and_colours_draw_by_themselves_and_play_takes_over(run):
    held, green, played, *refusals = run("""
        const effect = new Effect(canvas, photos, { duration: 0.05 }), shots = [];
        await effect.ready;
        effect.values.progress = 0.4;
        shots.push((await frames(), shot()));
        effect.values.glowColor = "#00ff00";
        shots.push((await frames(), shot()));
        await effect.play();
        const wrong = [["glowColor", "greenish"], ["center", 1], ["softness", NaN], ["softnes", 1]];
        return [...shots, shot(), ...await Promise.all(wrong.map(([name, value]) => refusal(() => effect.values[name] = value)))];""")
    assert gap(held, reveal_at(0.4)) < 1
    assert gap(green, reveal_at(0.4, glow_color="#00ff00")) < 1 < gap(green, held)
    assert gap(played, read("brushes.png")) < 0.5
    assert [words.split(",")[0] for words in refusals] == [
        '"glowColor" must be a colour',
        '"center" must be 2 numbers',
        '"softness" must be a number',
        'There is no value "softnes". There are: center',
    ]


def test_reverse_and_resume_go_on_from_where_it_is(run):
    backwards, start, onwards = run("""
        const effect = new Effect(canvas, photos, { duration: 0.2 });
        const progressIn = async playing => {
            const seen = [];
            effect.onframe = () => seen.push(effect.valuesAt(effect.time).progress);
            await playing;
            return seen;
        };
        const backwards = await progressIn(effect.reverse()), start = shot();
        effect.values.progress = 0.3;
        return [backwards, start, await progressIn(effect.resume())];""")
    assert (backwards[0], backwards[-1]) == (1, 0)
    assert backwards == sorted(backwards, reverse=True)
    assert gap(start, read("mountains.png")) < 0.5
    assert (onwards[0], onwards[-1]) == (pytest.approx(0.3, abs=0.002), 1)


def test_a_loop_does_not_jump_once_its_speed_is_changed(run):
    speed = Track((Key(0.0, 0.2, "linear"), Key(2.0, 0.6)))
    project = api.load("radar-sweep", size=SIZE, values={"sweep_speed": speed})
    script = """
        const effect = new Effect(canvas), total = time => effect.valuesAt(time).sweepSpeedTotal;
        const keyed = total(4.5) - total(0.5);
        effect.values.sweepSpeed = 0.13;
        const shots = [1.9999, 2.0001].map(time => (effect.draw(time), shot()));
        effect.play(1.99);
        while (effect.time < 2.01) await frames(1);
        return [keyed, total(10), ...shots];"""
    keyed, changed, before, after = run(script, project)
    assert (keyed, changed) == pytest.approx((1.6, 1.3), abs=0.002)
    assert gap(before, after) < 0.2


@pytest.mark.parametrize("style", ["", "width: 48%"])
def test_the_canvas_follows_its_size_and_the_screens_density(run, style):
    script = """
        const effect = new Effect(canvas, photos), sizes = [];
        for (const width of ["400px", "50px", "800px"]) {
            document.body.style.width = width;
            await frames(3);
            sizes.push([canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height]);
        }
        await effect.ready;
        return [sizes[0], sizes[2], shot()];"""
    body = f'<canvas width="192" height="108" style="{style}"></canvas>'
    before, after, drawn = run(script, body=body, device_scale_factor=2)
    assert before == [192, 108, 384, 216]
    assert after == ([384, 216, 768, 432] if style else before)
    with Image.open("mountains.png") as photo:
        assert gap(drawn, photo.resize(after[2:], Image.Resampling.BICUBIC)) < 2


def test_scrolling_drives_it(run):
    script = """
        const effect = new Effect(canvas, photos), times = [];
        const timeAt = async y => (scrollTo(0, y), await frames(3), effect.time);
        await effect.ready;
        let stop = effect.followScroll();
        for (const y of [0, 727, 1200, 854]) times.push(await timeAt(y));
        const halfway = shot();
        stop();
        times.push(await timeAt(0));
        effect.followScroll(document.body, "contain");
        return [[...times, await timeAt(427)], halfway];"""
    body = '<canvas width="192" height="108" style="display: block; padding: 0; margin: 1000px 0"></canvas>'
    times, halfway = run(script, body=f'<div style="display: flow-root">{body}</div>')
    assert times == pytest.approx([0, 0.5, 2, 1, 1, 0.5])
    assert gap(halfway, reveal_at(0.5)) < 1


def test_reduced_motion_goes_straight_to_the_end(run):
    script = """
        const effect = new Effect(canvas, photos, { duration: 1000 });
        await effect.play();
        const end = shot();
        effect.loop = true;
        await effect.play();
        return [end, effect.playing];"""
    end, playing = run(script, reduced_motion="reduce")
    assert gap(end, read("brushes.png")) < 0.5
    assert not playing


def test_destroy_ends_play_and_gives_back_the_context_and_a_lost_one_comes_back(run):
    drawn_later, lost, restored = run("""
        const effect = new Effect(canvas, photos), others = [];
        let drawn = 0;
        for (let i = 0; i < 2; i++) {
            const other = new Effect(document.createElement("canvas"), photos, { loop: true }), playing = other.play();
            await frames(i * 3);
            other.destroy();
            other.onframe = () => drawn++;
            other.values.softness = 0.5;
            await Promise.all([playing, other.play()]);
            others.push(other);
        }
        await effect.ready;
        const extension = effect.gl.getExtension("WEBGL_lose_context");
        const once = event => new Promise(done => canvas.addEventListener(event, done));
        await (extension.loseContext(), once("webglcontextlost"));
        await frames();
        await (extension.restoreContext(), once("webglcontextrestored"));
        return [drawn, others.map(other => other.gl.isContextLost()), shot()];""")
    assert (drawn_later, lost) == (0, [True, True])
    assert gap(restored, read("mountains.png")) < 0.5


def test_the_scripts_of_two_pages_live_in_one_site(visit):
    write("grey.png", np.full((4, 4, 4), [90, 90, 90, 255], np.uint8))
    scripts = []
    for source in ("blur", "crossfade"):
        api.code(api.load(source, size=SIZE), "web", f"{source}.html")
        page = Path(f"{source}.html").read_text()
        scripts.append(page[page.index("<script") : page.index("</script>") + 9])
    Path("index.html").write_text("<meta charset=utf-8>" + "".join(scripts))
    pictures = json.dumps([{"source": "grey.png"}, {"from": "grey.png"}])
    shots = visit("index.html").evaluate(f"""Promise.all([BlurEffect, CrossfadeEffect].map(async (Effect, i) => {{
        const effect = new Effect(document.createElement("canvas"), {pictures}[i]);
        await effect.ready;
        return effect.canvas.toDataURL();
    }}))""")
    assert [gap(browser.from_data_url(url), [90, 90, 90, 255]) < 1 for url in shots] == [True] * 2
