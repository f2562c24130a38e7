// title = "Glass"
// description = "A rounded pane that bends, frosts and catches the light."
// # A distance field gives the pane's outline, and the way out of it. Near the rim the surface
// # curves down like a quarter of a circle, so rays bend inwards more and more. The rim shines
// # where it faces the light, and again opposite, where the light leaves.
// kind = "filter"
// family = "looks"
// keywords = "liquid frosted lens magnifier refraction glassmorphism pane card"
// sample = "brushes.jpg"
// uses = ["tone", "distance", "dither"]
// passes.frosted = { shrink = 2, blur = { frost = 1 }, when = { frost = true } }
// opaque = []
// steady = true
// presets."Frosted card" = { width = 0.5, height = 0.56, corner = 0.06, frost = 0.025, bevel = 0.025, tint = "#ffffff40" }
// presets."Glass pill" = { width = 0.48, height = 0.14, corner = 0.07, bevel = 0.035, center = [0.5, 0.82] }
// presets."Glass lens" = { width = 0.46, height = 0.46, corner = 0.23, frost = 0, bevel = 0.08, refraction = 0.5, zoom = 1.5, tint = "#ffffff00" }
//
// [params.center]
// type = "point"
// default = [0.5, 0.5]
// label = "Centre"
// animate = [[0.42, 0.46], [0.58, 0.54], [0.42, 0.46]]
// help = "The middle of the pane."
//
// [params.width]
// type = "float"
// default = 0.48
// min = 0.02
// max = 3
// unit = "height"
// handle = "width"
// help = "How wide the pane is."
//
// [params.height]
// type = "float"
// default = 0.34
// min = 0.02
// max = 3
// unit = "height"
// handle = "height"
// help = "How tall it is."
//
// [params.corner]
// type = "float"
// default = 0.11
// min = 0
// max = 1
// unit = "height"
// help = "The radius of its corners."
//
// [params.bevel]
// type = "float"
// default = 0.055
// min = 0.002
// max = 0.3
// unit = "height"
// help = "The width of the curved rim."
//
// [params.refraction]
// type = "float"
// default = 1
// min = 0
// max = 2
// help = "How far the rim bends the picture."
//
// [params.zoom]
// type = "float"
// default = 1.05
// min = 1
// max = 4
// help = "Magnifies what lies behind."
//
// [params.frost]
// type = "float"
// default = 0.003
// min = 0
// max = 0.06
// unit = "height"
// optional = true
// help = "Blurs what lies behind."
//
// [params.tint]
// type = "color"
// default = "#ffffff14"
// help = "The colour of the glass."
//
// [params.shine]
// type = "float"
// default = 0.7
// min = 0
// max = 1
// help = "How brightly the rim catches the light."
//
// [params.light_angle]
// type = "angle"
// default = 235
// help = "Where the light comes from, clockwise from the right."
//
// [params.shadow]
// type = "float"
// default = 0.3
// min = 0
// max = 1
// help = "How dark its shadow is."

vec4 apply(vec2 p) {
    vec2 q = p - center, halfSize = 0.5 * vec2(width, height);
    float d = boxDistance(q, halfSize, corner), narrowest = min(halfSize.x, halfSize.y);
    float rim = min(bevel, narrowest);

    // The way out of a box whose corners are no tighter than the rim, so that it has no crease.
    vec2 past = max(abs(q) - halfSize + min(max(corner, 1.5 * rim), narrowest), 0.0);
    vec2 normal = sign(q) * past / max(length(past), 1e-6);
    float outer = clamp(1.0 + d / rim, 0.0, 1.0), drop = 1.0 - sqrt(1.0 - 0.96 * outer * outer);

    float below = boxDistance(q - vec2(0.0, 0.018), halfSize, max(corner, 0.04));
    vec4 ground = over(vec4(0.0, 0.0, 0.0, shadow * (1.0 - smoothstep(-0.05, 0.06, below))), source());
    if (d > pixel) return ground;

    vec2 seen = center + (q - normal * 1.5 * refraction * rim * drop) / zoom;
    vec4 pane = tinted(has_frosted ? frosted(seen) : source(seen), tint);
    pane = over(pane, tint);

    float facing = dot(normal, heading(light_angle));
    float caught = 0.06 + facing * facing * abs(facing) * (facing > 0.0 ? 1.0 : 0.6);
    float line = falloff(d, 0.003 + pixel) * 0.003 / (0.003 + pixel);
    pane = lit(pane, vec3(shine * caught * (3.5 * line + 0.15 * drop)));
    return mix(ground, pane, rise(STEP, -d, 0.0, normal * pixel));
}
