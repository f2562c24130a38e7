// description = "How to mix the distances of a morph: red is the contour to take, and green the share."
// kind = "transition"
//
// # `from` has the two distances in red and green, and `to` has them blurred. Mixed as they are,
// # shapes that are thin or do not overlap would vanish half way, and a thin shape would show
// # only at the very end of its way from a thick one.
//
// [params.amount]
// type = "float"
// default = 0
// min = 0
// max = 1
// help = "How far the morph has come."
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

int sampleCount() { return (textureSize(ss_from, 0).x / STRIDE) * (textureSize(ss_from, 0).y / STRIDE); }

vec2 distancesAt(sampler2D picture, int index) {
    int width = textureSize(ss_from, 0).x / STRIDE;
    return texelFetch(picture, STRIDE * ivec2(index % width, index / width), 0).xy;
}

vec2 within(vec2 d) { return clamp(0.5 - d / (STRIDE * spacing), 0.0, 1.0); }

vec4 transition(vec2 p) {
    // Each shape's area, and how strongly it holds on where the two disagree.
    vec2 areas = vec2(0.0), weights = vec2(1e-9);
    for (int i = 0; i < sampleCount(); i++) {
        vec2 d = distancesAt(ss_from, i), shares = within(d);
        areas += shares;
        weights += abs(d) * (abs(shares.x - shares.y) + 1e-3);
    }
    float balance = clamp(weights.x / weights.y, 0.25, 4.0);
    float share = amount * balance / mix(1.0, balance, amount), wanted = mix(areas.x, areas.y, share);
    vec2 range = vec2(0.0, most);
    for (int turn = 0; turn < 7; turn++) {
        vec2 thirds = mix(range.xx, range.yy, vec2(1.0, 2.0) / 3.0), found = vec2(0.0);
        for (int i = 0; i < sampleCount(); i++) {
            vec2 d = distancesAt(ss_to, i);
            found += within(mix(d.x, d.y, share) - thirds);
        }
        if (found.x >= wanted) range.y = thirds.x;
        else range = found.y >= wanted ? thirds : vec2(thirds.y, range.y);
    }
    return vec4(range.x, share, 0.0, 1.0);
}
