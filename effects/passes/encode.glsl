// description = "The source as sRGB values times alpha, for a Metal shader to sample."
// kind = "filter"

vec4 apply(vec2 p) {
    vec4 color = source();
    return vec4(toSrgb(straight(color)) * color.a, color.a);
}
