// description = "For a transition that moves its pictures: motion blur, and no gaps."
// uses = ["streak", "mirror"]
// passes.streakedOnce = { draw = "streakOnce", shrink = 2, precise = true, when = { fast = true } }
// passes.streakedTwice = { draw = "streakTwice", shrink = 2, precise = true, when = { fast = true } }
// passes.streakedThrice = { draw = "streakThrice", shrink = 2, precise = true, when = { fast = true } }
//
// [params.motion_blur]
// type = "float"
// default = 0.5
// min = 0
// max = 4
// optional = true
// help = "How far it smears at speed. At 1 the shutter is open for a thirtieth of a second."
//
// [params.fast]
// type = "bool"
// default = false
// fixed = true
// help = "The streak is so long that coarse pixels will do. The planner sets it."

// How much progress is made while the shutter is open. It never reaches past either end.
float shutter() { return min(motion_blur * ss_speed / 30.0, 2.0 * min(progress, 1.0 - progress)); }

// Your `sharp` picture, with motion blur along your `trail`.
vec4 moving(vec2 p) {
#ifdef SS_STUDIO
    return fast ? streakedThrice(p) : streakedBriefly(p, motion_blur > 0.0 ? 40.0 : 1.0);
#else
    return motion_blur > 0.0 ? streaked(p) : sharp(p);
#endif
}
