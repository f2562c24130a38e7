// description = "The signed distance to the outline of `from`, given its seeds in `to`."
// kind = "transition"
//
// [params.density]
// type = "float"
// default = 1
// min = 0
// max = 1000000
// help = "How many pixels make a frame's height."

// Each seed stands for a short piece of its tangent, so straight edges have no scallops.
vec4 transition(vec2 p) {
    vec4 seed = to();
    vec2 gap = gl_FragCoord.xy - seed.xy;
    float aside = max(abs(gap.x * seed.w - gap.y * seed.z) - 0.6, 0.0);
    float d = length(vec2(dot(gap, seed.zw), aside)) / density;
    return vec4(from().a >= 0.5 ? -d : d);
}
