// title = "Clock"
// description = "A hand sweeps once round."
// kind = "wipe"
// family = "wipes"
// keywords = "radial sweep pie"
// collection = "wipes"
// order = 1
// duration = 1.0
// easing = "ease-in-out-cubic"
// presets."Anticlockwise" = { reverse = true }
// presets."Soft clock" = { softness = 0.25 }
//
// # A pixel switches at its angle about the centre, as a share of a turn. The field jumps where
// # the hand starts, so exported code samples it four times.
//
// [params.angle]
// type = "angle"
// default = 0
// help = "Where the hand starts, clockwise from the top."
//
// [params.center]
// type = "point"
// default = [0.5, 0.5]
// label = "Centre"
// help = "What the hand turns about."
//
// [params.softness]
// default = 0.01

#define JUMPING_FIELD
float wipe(vec2 p) {
    // With the centre off the frame, the hand would spend most of its turn unseen.
    vec2 q = rotate(p - clamp(center, -0.4 * frame, 0.4 * frame), -angle);
    return 0.5 + angleOf(vec2(q.y, -q.x)) / TAU;
}
