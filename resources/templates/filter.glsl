// title = "My filter"
// description = "Darkens the corners."
// kind = "filter"
//
// [params.amount]
// type = "float"
// default = 0.8
// min = 0
// max = 1
// help = "How dark they get."

// source() is the layer at this pixel, and source(q) the layer at any position.
vec4 apply(vec2 p) {
    vec4 color = source();
    color.rgb *= 1.0 - amount * smoothstep(0.3, 1.0, outward(p, vec2(0.0)));
    return color;
}
