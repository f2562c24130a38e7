// title = "Smoke"
// code_title = "Noise"
// description = "Smoke curls across, and leaves the new picture behind."
// kind = "wipe"
// family = "elements"
// keywords = "smoke clouds fog mist"
// collection = "wipes"
// order = 8
// uses = ["noise"]
// duration = 1.6
// easing = "ease-in-out-sine"
// presets."Rising smoke" = { angle = 270 }
// presets."Dark smoke" = { edge_color = "#14161cf0", edge_width = 0.2, seed = 4 }
// presets."Thin mist" = { edge_width = 0, softness = 0.55, turbulence = 0.5 }
//
// # A straight sweep is mixed with cloud noise. Two more noises push the place where it is read
// # round in circles, which draws the clouds out into threads. A wide, pale edge is the smoke.
//
// [params.wisps]
// type = "float"
// default = 0.6
// min = 0
// max = 1
// optional = true
// help = "How far the patches are drawn out into curling threads."
//
// [params.scale]
// type = "float"
// default = 1.1
// min = 0.5
// max = 30
// label = "Patches"
// help = "How many patches fit in the frame's height."
//
// [params.roughness]
// type = "float"
// default = 0.65
// min = 0
// max = 1
// help = "How much fine detail they have."
//
// [params.seed]
// type = "int"
// default = 1
// min = 0
// max = 9999
// help = "Another number gives another pattern."
//
// [params.angle]
// type = "angle"
// default = 0
// help = "The direction of travel, clockwise from rightwards."
//
// [params.turbulence]
// type = "float"
// default = 0.26
// min = 0
// max = 1
// help = "From a straight front at 0 to scattered patches at 1."
//
// [params.softness]
// default = 0.34
//
// [params.edge_width]
// default = 0.1
//
// [params.edge_color]
// default = "#e6e9eeb0"

#define SMOOTH_FIELD
float wipe(vec2 p) {
    vec2 q = p * scale;
    if (wisps > 0.0) {
        q += 0.55 * wisps * heading(4.0 * gradientNoise(0.7 * q + 3.1, seed));
        q += 0.1 * wisps * heading(4.0 * gradientNoise(2.3 * q + 5.7, seed));
    }
    float when = mix(along(p, angle), clouds(q, roughness, seed), turbulence);
    return mix(when, ease(SMOOTHSTEP, when), 4.0 * turbulence * (1.0 - turbulence));
}
