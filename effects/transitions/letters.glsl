// title = "Letters"
// description = "Text comes in or goes out by letter, word or line."
// kind = "transition"
// matte = true
// family = "text"
// keywords = "text title type kinetic typography words lines stagger"
// sample = "text"
// opaque = []
// duration = 1.2
// easing = "ease-out-cubic"
// presets.Typewriter = { stagger = 1, fade = 0, slide = 0, easing = "linear" }
// presets.Rise = { stagger = 0.45, fade = 0, slide = 1.4, masked = true, easing = "ease-out-quart" }
// presets.Pop = { stagger = 0.65, fade = 0, slide = 0.15, start_scale = 0, turn = -20, easing = "cubic-bezier(0.3, 1.7, 0.55, 1)" }
// presets."Blur in" = { stagger = 0.5, slide = 0, start_scale = 1.3, blur = 0.2, easing = "ease-out-quad" }
// presets."Letter wave" = { stagger = 0.6, slide = 0.25, wave = 0.4, start_scale = 0.7, turn = 15, easing = "ease-out-cubic" }
// presets."Springy words" = { by = "word", stagger = 0.55, slide = 0.7, start_scale = 0.5, turn = 8, easing = "spring(0.5, 0.45)" }
//
// # The studio moves the letters itself, each with the transition's easing, and draws them all at
// # once. The shader is for a layer that has no letters, which it fades.
//
// [params.by]
// type = "choice"
// choices = ["letter", "word", "line"]
// default = "letter"
// help = "What moves as one. A word of a joined script, such as Arabic, always does."
//
// [params.order]
// type = "choice"
// choices = ["reading", "backwards", "from-middle", "to-middle", "random"]
// default = "reading"
// help = "Which goes first."
//
// [params.stagger]
// type = "float"
// default = 0.6
// min = 0
// max = 1
// unit = "percent"
// help = "At 0 all move together, and at 1 each waits for the one before it."
//
// [params.fade]
// type = "float"
// default = 1
// min = 0
// max = 1
// unit = "percent"
// group = "Motion"
// help = "How far each fades. With none, it appears at once when its turn comes."
//
// [params.slide]
// type = "float"
// default = 0.4
// min = 0
// max = 50
// unit = "percent"
// slider = [0, 3]
// group = "Motion"
// help = "How far from its place each starts, or ends, as a share of the size of the letters."
//
// [params.direction]
// type = "angle"
// default = 90
// group = "Motion"
// when = { slide = true }
// help = "The side that they come from, or go to. 90 degrees is below."
//
// [params.start_scale]
// type = "float"
// default = 1
// min = 0
// max = 20
// unit = "percent"
// slider = [0, 4]
// group = "Motion"
// label = "Scale"
// help = "The size at which each starts, or ends."
//
// [params.turn]
// type = "angle"
// default = 0
// group = "Motion"
// help = "How far each is turned as it starts, or ends."
//
// [params.blur]
// type = "float"
// default = 0
// min = 0
// max = 1
// unit = "percent"
// slider = [0, 0.5]
// group = "Motion"
// help = "How blurred each starts, or ends, as a share of the size of the letters."
//
// [params.wave]
// type = "float"
// default = 0
// min = -5
// max = 5
// unit = "percent"
// slider = [-1, 1]
// group = "Motion"
// help = "How high each hops on its way, as a share of the size of the letters."
//
// [params.masked]
// type = "bool"
// default = false
// group = "Motion"
// label = "Mask to line"
// help = "Hide whatever is above or below its own line, as if it came through a slit."

vec4 transition(vec2 p) { return mix(from(), to(), progress); }
