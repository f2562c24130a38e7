// title = "Ink"
// description = "Drops of ink spread through wet paper, and the new picture shows in them."
// # A map of when the ink arrives is drawn once: the distance to the nearest drop, bent by noise
// # and frayed by fibres. A pale wash runs ahead of the ink, and pigment gathers at its rim.
// kind = "transition"
// family = "elements"
// keywords = "watercolour paint bleed splash blot"
// order = 5
// duration = 1.6
// easing = "cubic-bezier(0.2,0.25,0.7,0.8)"
// uses = ["noise"]
// opaque = []
// passes.paper = { draw = "soaking", precise = true }
// presets."One drop" = { drops = 1 }
// presets."Indigo ink" = { color = "#1b2a78", pigment = 1 }
//
// [params.drops]
// type = "int"
// default = 4
// min = 1
// max = 8
// help = "How many drops fall."
//
// [params.feather]
// type = "float"
// default = 0.5
// min = 0
// max = 1
// help = "How far the ink frays along the fibres."
//
// [params.color]
// type = "color"
// default = "#14121c"
// label = "Colour"
// help = "The colour of the rim."
//
// [params.pigment]
// type = "float"
// default = 0.8
// min = 0
// max = 1
// help = "How dark the rim is."
//
// [params.seed]
// type = "int"
// default = 1
// min = 0
// max = 9999
// help = "Another number gives another pattern."

// When the ink reaches each point, from 0 to 1, and the fibres there.
vec4 soaking(vec2 p) {
    vec2 bent = p + 0.1 * (vec2(clouds(p * 2.2, 0.7, seed), gradientNoise(p * 3.1, seed + 9)) - vec2(0.5, 0.0));
    float first = length(bent) / length(0.5 * frame), when = first;
    for (int i = 1; i < 8; i++) {
        vec2 dice = random2(ivec2(i, 0), seed);
        vec2 drop = heading(2.4 * float(i) + dice.x) * (0.25 + 0.17 * dice.y) * frame;
        float later = 0.06 * float(i) + 1.3 * distance(bent, drop) / length(0.5 * frame);
        // Blots that meet run together.
        float blend = max(0.1 - abs(when - later), 0.0);
        if (i < drops) when = min(when, later) - 2.5 * blend * blend;
    }
    float fibres = clouds(bent * 26.0, 0.9, seed + 1);
    when *= 0.92 + 0.85 * smoothstep(0.5, 5.0, float(drops));
    return vec4(clamp(when + 0.07 * feather * (fibres - 0.5), 0.0, 1.0), fibres, 0.0, 1.0);
}

vec4 transition(vec2 p) {
    vec2 map = paper(p).xy;
    float since = mix(-0.02, 1.14, progress) - map.x;
    float wet = rise(SMOOTHSTEP, since - 0.01, 0.02 * feather * map.y, vec2(3.0 * pixel, 0.0));
    float soaked = wet * mix(0.35, 1.0, smoothstep(0.03, 0.13, since - 0.04 * feather * map.y + 0.04));
    vec4 picture = mix(from(), to(), soaked);
    float rim = wet * falloff(since, 0.09 + 0.04 * map.y) * pigment * underWay();
    float stain = rim * (0.6 + 0.4 * map.y);
    return over(color * max(from().a, to().a) * stain * (2.0 - stain), picture);
}
