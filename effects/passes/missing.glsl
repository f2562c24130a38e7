// title = "Missing"
// description = "Stands in for a picture or an effect that cannot be found."
// kind = "generator"

vec4 generate(vec2 p) {
    float x = (p.x + p.y) * 8.0;
    float stripe = shaped(SQUARE, fract(x) - 0.5, 0.5, slopeOf(x));
    return vec4(mix(vec3(0.03, 0.03, 0.04), vec3(0.11, 0.04, 0.045), stripe), 1.0);
}
