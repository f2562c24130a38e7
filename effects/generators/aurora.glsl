// title = "Aurora"
// description = "Slow curtains of light in a night sky."
// # A curtain has a hem that winds across the sky. Its light rises quickly through a smoothstep
// # at the hem, and dies away slowly above. Finer waves comb it into rays, which lean towards a
// # point overhead. Three curtains add up, each farther away than the last.
// kind = "generator"
// family = "backgrounds"
// keywords = "northern lights borealis night sky stars glow curtains"
// uses = ["loop", "noise", "dither"]
// passes.curtains = { draw = "allCurtains", shrink = 3 }
// opaque = ["background"]
// presets."Violet night" = { color = "#5c8dff", top_color = "#ff4fb8", background = "#0a0620" }
// presets."Aurora overlay" = { background = "#00000000", stars = 0 }
//
// [params.color]
// type = "color"
// default = "#2dffa8"
// label = "Colour"
// help = "The colour at a curtain's hem."
//
// [params.top_color]
// type = "color"
// default = "#8a4dff"
// label = "Top colour"
// help = "The colour that it fades to above."
//
// [params.background]
// type = "color"
// default = "#040818"
// help = "The sky."
//
// [params.intensity]
// type = "float"
// default = 1
// min = 0
// max = 3
// help = "How bright the curtains are."
//
// [params.height]
// type = "float"
// default = 0.2
// min = 0.05
// max = 0.6
// unit = "height"
// help = "How far up they reach."
//
// [params.rays]
// type = "float"
// default = 0.6
// min = 0
// max = 1
// help = "How strongly they are combed into rays."
//
// [params.stars]
// type = "float"
// default = 0.6
// min = 0
// max = 1
// optional = true
// help = "How bright the stars are."
//
// [params.speed]
// type = "float"
// default = 1
// min = 0
// max = 4
// help = "How fast it drifts. At any speed it loops over the layer's length."
//
// [params.seed]
// type = "int"
// default = 0
// min = 0
// max = 999
// help = "Picks other curtains."

vec3 curtain(vec2 p, float depth, vec2 drift) {
    float own = 11.3 * depth + 3.7 * float(seed), scale = 1.0 + 0.35 * depth;
    float x = scale * p.x / (1.0 + 0.3 * clamp(p.y, -2.0, 2.0)) + own;
    // Where the sheet turns edge on, it is bunched up and brighter.
    float turn = 5.0 * x + drift.x + own, fold = x + 0.12 * sin(turn);
    float hem = 0.14 * depth - 0.02 + (0.24 * waves(0.4 * fold, drift) + 0.26 * p.x * cos(own + 2.6)) / scale;
    float comb = 0.6 * waves(5.0 * fold, 2.0 * drift) + 0.4 * waves(17.0 * fold + 2.0, -3.0 * drift);
    float up = (hem - p.y) * scale / height, above = max(up, 0.0) / (1.0 + 0.6 * rays * comb);
    float sheet = smoothstep(-0.25, 0.3, up) * (1.0 + 0.8 * rays * comb) * (1.0 + 0.45 * cos(turn));
    float presence = smoothstep(-0.9, 0.7, waves(0.22 * x + 1.0, -drift)) / scale;
    vec3 glow = 3.0 * (color.rgb + 0.04) * exp(-3.4 * above) + 0.9 * top_color.rgb * above * above * exp(-1.9 * above);
    return presence * (sheet * glow + 0.04 * color.rgb * exp(-0.7 * up * up));
}

vec4 allCurtains(vec2 p) {
    vec2 drift = orbit(time, 0.5 * speed);
    vec3 light = vec3(0.0);
    for (int depth = 0; depth < 3; depth++) light += curtain(p, float(depth), rotate(drift, 2.0 * float(depth)));
    return lit(background, intensity * light);
}

vec4 generate(vec2 p) {
    vec4 sky = curtains(p);
    if (stars == 0.0) return sky;
    // A star to a cell, and most are faint. One that is smaller than a pixel keeps its total light.
    vec2 cell = floor(p * 24.0), chance = random2(ivec2(cell), seed);
    float rank = fract(97.0 * chance.x + 61.0 * chance.y), radius = 0.0016 + pixel;
    float star = falloff(distance(p, (cell + 0.2 + 0.6 * chance) / 24.0), radius);
    rank *= rank * rank;
    return mix(sky, vec4(1.0), stars * rank * rank * star * 6e-6 / max(radius * radius, 6e-6));
}
