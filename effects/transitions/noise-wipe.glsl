// title = "Noise"
// description = "A ragged front drifts across like smoke."
// kind = "wipe"
// family = "elements"
// keywords = "smoke clouds fog"
// collection = "wipes"
// order = 8
// uses = ["noise"]
//
// [params.scale]
// type = "float"
// default = 2
// min = 0.5
// max = 30
// help = "How many patches fit in the frame's height."
//
// [params.roughness]
// type = "float"
// default = 0.5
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
// default = 0.3
// min = 0
// max = 1
// help = "From a straight front at 0 to scattered patches at 1."
//
// [params.softness]
// default = 0.08

#define SMOOTH_FIELD
float wipe(vec2 p) {
    float when = mix(along(p, angle), clouds(p * scale, roughness, seed), turbulence);
    return mix(when, ease(SMOOTHSTEP, when), 4.0 * turbulence * (1.0 - turbulence));
}
