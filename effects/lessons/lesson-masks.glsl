// title = "Masks"
// description = "One smoothstep, or the product of three."
// kind = "generator"
//
// [params.masks]
// type = "choice"
// choices = ["three", "third-alone", "one-ramp"]
// default = "three"
// help = "Which smoothsteps are multiplied."

vec4 generate(vec2 p) {
    float x = along(p, 0.0), value = smoothstep(masks == ONE_RAMP ? 0.2 : 0.6, 0.7, x);
    if (masks == THREE) value *= smoothstep(0.2, 0.3, x) * smoothstep(0.4, 0.5, x);
    return vec4(vec3(value), 1.0);
}
