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

// A read between two pixels weighs them both. The middle pixel is shared by the two sides.
vec4 apply(vec2 p) {
    vec2 texel = 1.0 / vec2(textureSize(ss_source, 0)), here = gl_FragCoord.xy * texel;
    vec2 stride = vertical ? vec2(0.0, texel.y) : vec2(texel.x, 0.0);
    // From one pixel to the next the weight falls by a ratio, which itself falls evenly.
    float ratio = exp(-0.5 / (sigma * sigma)), falling = ratio * ratio;
    float near = 0.5, far = ratio, total = 0.0, i = 0.0, reach = 3.5 * sigma + 1.0;
    vec4 sum = vec4(0.0);
    do {
        vec2 offset = stride * (i + far / max(near + far, TINY));
        sum += (near + far) * (textureLod(ss_source, here - offset, 0.0) + textureLod(ss_source, here + offset, 0.0));
        total += 2.0 * (near + far);
        near = far * ratio * falling;
        ratio *= falling * falling;
        i += 2.0;
        far = i + 1.0 < reach ? near * ratio : 0.0;
    } while (i < reach);
    return sum / total;
}
