// title = "Checker"
// description = "The dark squares of a chessboard fill, and then the light ones."
// kind = "wipe"
// family = "wipes"
// keywords = "chessboard squares tiles"
// collection = "wipes"
// order = 5
// duration = 0.8
// easing = "ease-in-out-sine"
// presets."Diamonds" = { angle = 45, count = 7 }
// presets."Small checks" = { count = 16, angle = 90 }
//
// # Each pair of squares is one sweep from 0 to 1. Every other row starts a square along, which
// # makes the chessboard.
//
// [params.count]
// type = "int"
// default = 6
// min = 2
// max = 40
// label = "Squares"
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
