// description = "One round of jump flooding: keep the nearest seed that a neighbour knows."
// kind = "filter"
//
// [params.jump]
// type = "int"
// default = 1
// min = 1
// max = 10000
// help = "How far away to look, in pixels."

vec4 apply(vec2 p) {
    vec4 best = vec4(-1e5, -1e5, 1.0, 0.0);
    float least = 1e20;
    for (int i = 0; i < 9; i++) {
        ivec2 at = ivec2(gl_FragCoord.xy) + jump * ivec2(i % 3 - 1, i / 3 - 1);
        vec4 seed = texelFetch(ss_source, clamp(at, ivec2(0), ivec2(resolution) - 1), 0);
        vec2 gap = seed.xy - gl_FragCoord.xy;
        if (dot(gap, gap) < least) { least = dot(gap, gap); best = seed; }
    }
    return best;
}
