// title = "Bloom"
// description = "Light spills from the bright parts."
// # A smoothstep picks out the highlights. Three Gaussians, each three times as wide as the last,
// # add up to a tight core with a long tail, and have no creases. Where all around is bright the
// # glow is held back, as an eye adapts, so a white page stays legible.
// kind = "filter"
// family = "looks"
// keywords = "glow dreamy halation neon soft light highlights"
// uses = ["tone", "dither"]
// passes.halved = { shrink = 2 }
// passes.bright = { draw = "highlights", shrink = 2 }
// passes.small = { of = "bright", shrink = 2 }
// passes.tight = { of = "small", blur = { radius = 0.111 } }
// passes.middling = { of = "small", blur = { radius = 0.333 } }
// passes.wide = { of = "small", blur = { radius = 1 } }
// passes.halo = { draw = "octaves", shrink = 4 }
// reach = { radius = 3.5 }
// edges = "repeat"
// opaque = []
// steady = true
// presets."Dreamy" = { threshold = 0.35, radius = 0.12 }
// presets."Halation" = { intensity = 1.4, threshold = 0.75, radius = 0.035, color = "#ff6a3a" }
//
// [params.intensity]
// type = "float"
// default = 1
// min = 0
// max = 4
// animate = [0.2, 1.6, 0.2]
// help = "How much light spills."
//
// [params.threshold]
// type = "float"
// default = 0.75
// min = 0
// max = 1
// help = "How bright a part must be to glow."
//
// [params.radius]
// type = "float"
// default = 0.07
// min = 0.005
// max = 0.25
// unit = "height"
// help = "How far the light spreads."
//
// [params.color]
// type = "color"
// default = "#ffffff"
// label = "Colour"
// help = "Tints the glow."

vec4 highlights(vec2 p) {
    vec4 c = halved(p);
    float level = sqrt(max(max(c.r, c.g), max(c.b, 0.0)));
    return c * smoothstep(threshold - 0.2, threshold + 0.2, level);
}

vec4 octaves(vec2 p) {
    vec4 around = wide(p);
    float level = luminance(around.rgb), glare = level * level;
    vec4 glow = (0.7 * tight(p) + 0.8 * middling(p) + 0.6 * around) / (1.0 + 120.0 * glare * glare);
    // The faintest light is dropped, or it would lie over the shadows like fog.
    float peak = max(glow.r, max(glow.g, glow.b));
    return glow * peak / (peak + 0.1);
}

vec4 apply(vec2 p) { return lit(source(), intensity * color.rgb * halo(p).rgb); }
