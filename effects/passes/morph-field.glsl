// description = "A morph's shape from its blurred distances in `from`, and how to mix them in `to`."
// kind = "transition"
//
// # Its alpha is the shape's coverage. Once the picture `outline` has been made of that, its red is a
// # true distance, so that borders stay even. Its green is the level.

vec4 transition(vec2 p) {
    float level = to().r, mixed = mix(from().r, from().g, to().g) - level;
#ifdef HAS_outline
    // The mix tells of an island before it is born, where the true distance would jump.
    return vec4(sign(mixed) * min(abs(outline().r), 6.0 * abs(mixed)), level, 0.0, 1.0);
#else
    return vec4(inside(mixed));
#endif
}
