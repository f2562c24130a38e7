// title = "Text"
// description = "Text, in any typeface."
// kind = "generator"
//
// [params.text]
// type = "text"
// default = "Title"
// help = "The words. They may run over several lines."
//
// [params.size]
// type = "float"
// default = 0.12
// min = 0.005
// max = 1
// unit = "height"
// help = "The size of the letters."
//
// [params.color]
// type = "color"
// default = "#ffffff"
// label = "Colour"
// help = "The colour of the letters."
//
// [params.font]
// type = "font"
// label = "Typeface"
// help = "Inter, an installed font, or a font file."
//
// [params.weight]
// type = "choice"
// choices = ["regular", "semibold"]
// default = "semibold"
// when = { font = false }
// help = "How heavy the letters are."
//
// [params.align]
// type = "choice"
// choices = ["left", "center", "right"]
// default = "center"
// help = "Which side of the text stands at its place."
//
// [params.anchor]
// type = "point"
// default = [0.5, 0.5]
// label = "Place"
// help = "Where the text stands."

vec4 generate(vec2 p) {
#ifdef HAS_emoji
    return over(emoji() * color.a, color * glyphs().r);
#else
    return color * glyphs().r;
#endif
}
