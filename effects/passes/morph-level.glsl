// description = "The contour of two mixed distances whose area lies between those of the shapes."
// kind = "transition"
//
// # `from` has the two distances in red and green, and `to` has them blurred. Mixed as they are,
// # shapes that are thin or do not overlap would vanish half way.
//
// [params.amount]
// type = "float"
// default = 0
// min = 0
// max = 1
// help = "How much of the second distance is in the mix."
//
// [params.spacing]
// type = "float"
// default = 1
// min = 0
// max = 1000
// help = "How far apart the samples are."
//
// [params.most]
// type = "float"
// default = 1
// min = 0
// max = 1000
// help = "The farthest contour that may be chosen."

const int STRIDE = 2;

// How many samples lie within the first shape and the second, and within two contours of the mix.
vec4 areas(sampler2D distances, vec2 levels) {
    ivec2 size = textureSize(distances, 0) / STRIDE;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < size.x * size.y; i++) {
        vec2 d = texelFetch(distances, STRIDE * ivec2(i % size.x, i / size.x), 0).xy;
        sum += clamp(0.5 - vec4(d, mix(d.x, d.y, amount) - levels) / (STRIDE * spacing), 0.0, 1.0);
    }
    return sum;
}

vec4 transition(vec2 p) {
    vec4 found = areas(ss_from, vec2(0.0));
    float wanted = mix(found.x, found.y, amount);
    vec2 range = vec2(0.0, most);
    for (int i = 0; i < 7; i++) {
        vec2 thirds = mix(range.xx, range.yy, vec2(1.0, 2.0) / 3.0);
        found = areas(ss_to, thirds);
        if (found.z >= wanted) range.y = thirds.x;
        else range = found.w >= wanted ? thirds : vec2(thirds.y, range.y);
    }
    return vec4(range.x);
}
