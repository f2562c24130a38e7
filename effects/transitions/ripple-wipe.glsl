// title = "Ripple"
// description = "Rings spread as from a drop in water, and refract both pictures."
// kind = "wipe"
// family = "elements"
// keywords = "water rings drop"
// collection = "wipes"
// order = 7
// duration = 1.5
// easing = "ease-out-sine"
// presets."Fine ripples" = { rings = 16, refraction = 0.8, speed = 2.5 }
// presets."Slow swell" = { rings = 3.5, refraction = 0.5, speed = 0.5, softness = 0.5 }
// presets."Flat rings" = { refraction = 0, depth = 0.1, softness = 0.04 }
//
// # A soft circle spreads, and near it the surface is a sine of the distance from the centre.
// # Its slope moves where both pictures are read, and lights the side of each ring that faces
// # up.
//
// [params.center]
// type = "point"
// default = [0.5, 0.5]
// label = "Centre"
// help = "Where the ripples start."
//
// [params.refraction]
// type = "float"
// default = 0.6
// min = 0
// max = 1
// optional = true
// help = "How much the rings bend the pictures and catch the light."
//
// [params.rings]
// type = "float"
// default = 8
// min = 1
// max = 40
// help = "How many rings lie between the centre and the farthest corner."
//
// [params.depth]
// type = "float"
// default = 0
// min = 0
// max = 0.3
// optional = true
// label = "Run ahead"
// help = "How far the rings run ahead of the front."
//
// [params.speed]
// type = "float"
// default = 1
// min = -4
// max = 4
// accumulate = true
// help = "How many rings pass in a second."
//
// [params.softness]
// default = 0.25

float phaseAt(float r) { return TAU * (rings * r - speed_total); }

float wipe(vec2 p) {
    float r = outward(p, center);
    return r + depth * 4.0 * r * (1.0 - r) * sin(phaseAt(r)) * 0.8;
}

#define BEND_REACH (refraction > 0.0 ? 0.42 : 0.0)
vec3 bend(vec2 p) {
    vec2 away = (p - center) / length(vec3(p - center, 0.06));  // level in the very middle
    vec2 slope = refraction * cos(phaseAt(outward(p, center))) * away;
    float facing = dot(slope, vec2(-0.45, -0.89)), glint = max(facing, 0.0);
    vec2 room = smoothstep(0.0, 0.12, 0.5 * frame - abs(p));  // nothing is read past the frame
    float light = 0.7 * min(facing, 0.0) + 0.95 * glint * glint * glint;
    return vec3(slope * room * 0.3 / max(rings, 4.0), light);
}
