// description = "Averages the samples of each pixel."
// kind = "filter"
//
// [params.factor]
// type = "int"
// default = 2
// min = 1
// max = 4
// help = "How many samples lie along a side of a pixel."

vec4 apply(vec2 p) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < factor * factor; i++) {
        sum += texelFetch(ss_source, ivec2(gl_FragCoord.xy) * factor + ivec2(i % factor, i / factor), 0);
    }
    return sum / float(factor * factor);
}
