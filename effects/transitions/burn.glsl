// title = "Burn"
// description = "The picture burns away like paper, with a charred rim, embers and a glow."
// # A map of when each point catches is drawn once: its distance from the flame, roughened by
// # noise. Scorch, char, embers and glow are all bands of the time until then.
// kind = "transition"
// family = "elements"
// keywords = "fire flame paper ember scorch"
// order = 4
// duration = 1.6
// easing = "linear"
// uses = ["noise"]
// opaque = []
// passes.paper = { draw = "catching", precise = true }
// presets."Burn from the corner" = { center = [1, 1] }
// presets."Blue flame" = { color = "#2f8bff" }
//
// [params.center]
// type = "point"
// default = [0.42, 0.58]
// label = "Centre"
// help = "Where it catches."
//
// [params.roughness]
// type = "float"
// default = 0.5
// min = 0
// max = 1
// help = "How ragged the front is."
//
// [params.color]
// type = "color"
// default = "#ff6a14"
// label = "Colour"
// help = "The colour of the embers."
//
// [params.glow]
// type = "float"
// default = 1
// min = 0
// max = 3
// help = "How brightly they shine."
//
// [params.seed]
// type = "int"
// default = 1
// min = 0
// max = 9999
// help = "Another number gives another pattern."

// When each point burns, from 0 to 1, and the paper's grain there.
vec4 catching(vec2 p) {
    float grain = clouds(p * 22.0, 0.8, seed + 1);
    float ragged = clouds(p * 1.7, 0.6, seed) + 0.07 * (grain - 0.5);
    float far = outward(p, center);
    return vec4(clamp(far + roughness * (ragged - 0.5) * sqrt(far) * (1.1 - far), 0.0, 1.0), grain, 0.0, 1.0);
}

vec4 transition(vec2 p) {
    vec2 map = paper(p).xy;
    float until = map.x - mix(-0.03, 1.0, progress), alight = underWay();
    float left = mix(pixelArea(until, vec2(2.0 * pixel, 0.0)), 0.0, smoothstep(0.99, 1.0, progress));
    vec4 page = from();
    float scorch = falloff(until, 0.1 + 0.06 * map.y) * alight, charred = falloff(until, 0.035 + 0.03 * map.y);
    page.rgb *= mix(vec3(1.0), vec3(0.3, 0.11, 0.03), scorch) * (1.0 - 0.97 * charred * alight);
    // Embers run along the rim, and flicker with the grain.
    float flicker = 0.5 + 0.5 * sin(40.0 * progress + 14.0 * map.y);
    float ember = falloff(until, 0.004 + 0.016 * map.y * map.y) * (0.5 + 5.0 * flicker * map.y);
    float halo = falloff(until, 0.06);
    vec3 light = (color.rgb + 0.04 * color.a * ember) * 2.0 * ember * left + 0.35 * color.rgb * halo * halo * halo;
    return lit(mix(to(), page, left), light * glow * alight * max(from().a, to().a));
}
