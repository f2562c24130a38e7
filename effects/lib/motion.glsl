// description = "For a transition that moves its pictures: motion blur, and no gaps."
// uses = ["streak", "mirror"]
// passes.unstreaked = { draw = "sharp", when = { motion_blur = true } }
// passes.streakedFinely = { draw = "streakFinely", shrink = 2, when = { motion_blur = true } }
// passes.streakedHalf = { draw = "streakHalf", shrink = 2, when = { motion_blur = true } }
//
// [params.motion_blur]
// type = "float"
// default = 0.5
// min = 0
// max = 4
// optional = true
// help = "How far it smears at speed. At 1 the shutter is open for a thirtieth of a second."

// How much progress is made while the shutter is open. It never reaches past either end.
float shutter() { return min(motion_blur * ss_speed / 30.0, 2.0 * min(progress, 1.0 - progress)); }

vec4 moving(vec2 p) { return has_unstreaked ? streaked(p) : sharp(p); }
