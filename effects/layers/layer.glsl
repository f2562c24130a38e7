// title = "Layer"
// description = "Lays a layer over the stack below it."
// kind = "transition"
// uses = ["placement"]
//
// [params.opacity]
// type = "float"
// default = 1
// min = 0
// max = 1
// unit = "percent"
// help = "How much of the layer shows."
//
// [params.blend]
// type = "choice"
// choices = ["normal", "add", "multiply", "screen", "overlay", "darken", "lighten", "difference"]
// default = "normal"
// help = "How the layer's colour meets what is below."

vec3 blended(vec3 below, vec3 above) {
    if (blend == ADD) return min(below + above, 1.0);
    if (blend == DARKEN) return min(below, above);
    if (blend == LIGHTEN) return max(below, above);
    // The rest pivot on mid-grey or on white as designers know them: in sRGB values.
    vec3 a = toSrgb(below), b = toSrgb(above);
    if (blend == MULTIPLY) return toLinear(a * b);
    if (blend == SCREEN) return toLinear(a + b - a * b);
    if (blend == DIFFERENCE) return toLinear(abs(a - b));
    return toLinear(mix(2.0 * a * b, 1.0 - 2.0 * (1.0 - a) * (1.0 - b), step(0.5, a)));
}

vec4 transition(vec2 p) {
    vec4 below = from(), above = to();
    if (blend != NORMAL) {
        above.rgb = mix(above.rgb, blended(straight(below), straight(above)) * above.a, below.a);
    }
    return over(above * opacity, below);
}
