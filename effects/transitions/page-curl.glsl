// title = "Page curl"
// description = "The page rolls over a cylinder, showing its back and casting a shadow."
// kind = "transition"
// family = "depth"
// keywords = "turn book peel paper"
// collection = "challenges"
// order = 6
// uses = ["page"]
// opaque = []
// duration = 1.1
// easing = "ease-in-out-sine"
// presets."Book page" = { angle = 186, radius = 0.18 }
// presets."Calendar page" = { angle = 265, radius = 0.1 }
// presets."Peel a sticker" = { angle = 225, radius = 0.05, back_opacity = 1 }
//
// # A cylinder rolls across the frame. The arc of it above a pixel says which two points of the
// # page lie there, one face up and one face down. The tilt of the paper lights it, and the
// # distance from the roll shades what is beneath.
//
// [params.angle]
// type = "angle"
// default = 205
// help = "The direction of travel, clockwise from rightwards."
//
// [params.radius]
// type = "float"
// default = 0.13
// min = 0.02
// max = 0.4
// unit = "height"
// label = "Roll size"
// help = "The radius of the roll."
//
// [params.back_opacity]
// type = "float"
// default = 0.88
// min = 0
// max = 1
// label = "Paper"
// help = "At 0 the picture shows through the back; at 1 it is plain paper."
//
// [params.shadow]
// type = "float"
// default = 0.75
// min = 0
// max = 1
// help = "How dark the shadows are."
//
// [params.clear_shadow]
// type = "bool"
// default = true
// label = "True shadow"
// when = { shadow = true }
// help = "Shadows fall where nothing lies beneath, and clear parts of the page cast none."
//
// [params.paper_color]
// type = "color"
// default = "#f4f1ea"
// label = "Paper colour"
// when = { back_opacity = true }
// help = "The colour of the back."
//
// [params.dither]
// type = "bool"
// default = true
// help = "Hide bands with noise of under half a level."

// How much of a pixel at q on the page, whose sides there are dx and dy, lies on the page.
float onPage(vec2 q, vec2 dx, vec2 dy) {
    vec2 within = 0.5 * frame - abs(q);
    return pixelArea(within.x, vec2(dx.x, dy.x)) * pixelArea(within.y, vec2(dx.y, dy.y));
}

float nearPage(vec2 q, float blur) {
    vec2 share = smoothstep(-blur, blur, 0.5 * frame - abs(q));
    return share.x * share.y;
}

vec4 transition(vec2 p) {
    vec2 away = -heading(angle);  // from the flat part of the page towards the roll
    float span = spanOf(angle), size = min(radius, 0.3 * span);
    // A corner starts with a tight curl, and the roll tightens again as the last of it leaves.
    float r = size * (0.25 + 0.75 * sqrt(max(sin(PI * progress), 0.0)));
    float d = dot(p, away) - mix(0.5 * span, -0.51 * span - 0.3 * size, turned());
    float x = clamp(d / r, 0.0, 1.0), facing = sqrt(1.0 - x * x);

    // Unroll: the page passes this pixel once face up, and again, above the roll, face down.
    float arc = min(d, 0.0) + r * asin(x);
    vec2 front = p + away * (arc - d), back = p + away * (PI * r - arc - d);
    float squeeze = 1.0 / max(facing, sqrt(pixel / r));
    float rolled = pixelArea(r - d, away * pixel);
    vec2 dx = vec2(pixel, 0.0), dy = dx.yx, pull = away * pixel * step(d, r + pixel);
    vec2 frontX = dx + pull * away.x * (squeeze - 1.0), frontY = dy + pull * away.y * (squeeze - 1.0);
    vec2 backX = dx - pull * away.x * (squeeze + 1.0), backY = dy - pull * away.y * (squeeze + 1.0);
    float hasFront = onPage(front, frontX, frontY), hasBack = onPage(back, backX, backY);

    float dark = shadow * underWay();
    float overhead = nearPage(back - away * 0.3 * r, 0.9 * r);
    float beside = falloff(max(d - 0.6 * r, 0.0), 2.2 * r) * nearPage(front, 0.8 * r);
    vec4 below = underPage();
    below.rgb *= (1.0 - dark * beside) * (1.0 - dark * beside);

    // The side that shows is averaged where it is squeezed, and the hidden one gets one tap.
    bool isBack = hasBack > 0.5;
    vec4 shown = page(isBack ? back : front, isBack ? backX : frontX, isBack ? backY : frontY);
    vec4 hidden = page(isBack ? front : back);
    vec4 face = isBack ? hidden : shown, reverse = isBack ? shown : hidden;
    if (clear_shadow) {
        below.a += (1.0 - below.a) * 0.7 * dark * beside * face.a * reverse.a;
        overhead *= reverse.a;
    }
    face.rgb *= (1.0 - dark * overhead * (2.0 - overhead)) * mix(1.0, 0.25 + 0.75 * facing, underWay());
    reverse.rgb = mix(reverse.rgb, straight(paper_color) * reverse.a, back_opacity * paper_color.a);
    // Paper under a light from above and a little behind the roll, with a soft sheen.
    float tilt = d > 0.0 ? x : 0.42 * d / (1.5 * r - d);
    float diffuse = max(0.97 * sqrt(1.0 - tilt * tilt) + 0.24 * tilt, 0.0);
    float sheen = falloff(tilt - 0.3, 0.4);
    reverse.rgb = reverse.rgb * (0.08 + 0.87 * diffuse * diffuse * sqrt(diffuse));
    reverse.rgb += 0.5 * sheen * (reverse.a - reverse.rgb);

    vec4 whole = over(reverse * hasBack, mix(below, face, hasFront));
    return mix(below, whole, rolled);
}
