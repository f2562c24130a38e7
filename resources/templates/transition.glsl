// title = "My transition"
// description = "The new picture pushes the old one away."
// kind = "transition"

// from(q) and to(q) read the two pictures. progress runs from 0 to 1.
vec4 transition(vec2 p) {
    vec2 moved = p + vec2(progress * frame.x, 0.0);
    return mix(to(moved - vec2(frame.x, 0.0)), from(moved), inside(moved.x - 0.5 * frame.x));
}
