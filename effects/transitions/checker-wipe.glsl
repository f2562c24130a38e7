// title = "Checker"
// description = "The dark squares of a chessboard fill, and then the light ones."
// kind = "wipe"
// family = "wipes"
// keywords = "chessboard squares tiles"
// collection = "wipes"
// order = 5
//
// [params.count]
// type = "int"
// default = 6
// min = 2
// max = 40
// help = "How many squares fit in the frame's shorter side."
//
// [params.angle]
// type = "angle"
// default = 0
// help = "The direction of travel, clockwise from rightwards."
//
// [params.softness]
// default = 0

#define JUMPING_FIELD
float wipe(vec2 p) {
    vec2 q = rotate(p, -angle) * float(count) / min(frame.x, 1.0);
    return fract(0.5 * (q.x + floor(q.y)));
}
