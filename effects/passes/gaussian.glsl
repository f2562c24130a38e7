// description = "One direction of a Gaussian blur."
// kind = "filter"
//
// [params.sigma]
// type = "float"
// default = 1
// min = 0
// max = 1000
// help = "The deviation, in pixels."
//
// [params.vertical]
// type = "bool"
// default = false
// help = "Blur down rather than across."

vec4 apply(vec2 p) {
    ivec2 here = ivec2(gl_FragCoord.xy), last = textureSize(ss_source, 0) - 1;
    ivec2 stride = vertical ? ivec2(0, 1) : ivec2(1, 0);
    vec4 sum = source();
    float total = 1.0;
    for (int i = 1; float(i) < 3.5 * sigma + 1.0; i++) {
        float weight = exp(-0.5 * float(i * i) / (sigma * sigma));
        sum += weight * (texelFetch(ss_source, max(here - i * stride, 0), 0)
            + texelFetch(ss_source, min(here + i * stride, last), 0));
        total += 2.0 * weight;
    }
    return sum / total;
}
