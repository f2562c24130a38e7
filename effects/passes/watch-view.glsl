// description = "Watched values as colours. A component that is not there is below -1e29."
// kind = "filter"
//
// [params.scale]
// type = "float"
// default = 1
// min = 0
// max = 1e30
// help = "The value that is shown at full strength."
//
// [params.is_light]
// type = "bool"
// default = false
// help = "Three or four components are linear light, and not sRGB values."

vec4 apply(vec2 p) {
    vec4 value = source();
    bvec4 has = greaterThan(value, vec4(-1e29));
    if (!has.x) return vec4(0.0);  // the shader did not come by here
    if (any(greaterThan(value, vec4(1e29)))) return vec4(1.0, 0.0, 1.0, 1.0);
    vec3 level = clamp(value.rgb / scale, -1.0, 1.0), rising = max(level, 0.0);
    if (has.z) return vec4(is_light ? rising : toLinear(rising), 1.0);
    if (has.y) return vec4(toLinear(vec3(rising.xy, max(-min(level.x, level.y), 0.0))), 1.0);
    // Blue starts bright enough to show where the sign changes.
    vec3 below = mix(vec3(0.05, 0.12, 0.35), vec3(0.2, 0.55, 1.0), -level.x);
    return vec4(toLinear(level.x < 0.0 ? below : rising.xxx), 1.0);
}
