// title = "Draw on"
// description = "A pen draws an SVG or a text, and its fill flows in. Pictures are wiped."
// kind = "transition"
// family = "wipes"
// keywords = "shape stroke trim path write logo word text svg"
// sample = "text"
// matte = true
// opaque = []
// duration = 1.6
// easing = "linear"
//
// # On an outline, studio/scene/shapes/transitions.py moves the stroke, and this is not used.

vec4 transition(vec2 p) {
    return mix(from(), to(), smoothstep(0.0, 0.2, 1.2 * progress - along(p, 0.0)));
}
