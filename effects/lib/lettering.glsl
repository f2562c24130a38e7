// description = "The parameters by which words are set."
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
// [params.font]
// type = "font"
// label = "Typeface"
// help = "Inter, an installed font, or a font file."
//
// [params.face]
// type = "int"
// default = 0
// min = 0
// max = 255
// when = { font = true }
// help = "Which face of a font collection, counting from 0."
//
// [params.font_weight]
// type = "float"
// default = 0
// min = 0
// max = 1000
// label = "Weight"
// when = { font = true }
// help = "The weight of a variable font: 400 is regular, 700 is bold, and 0 is the font's own."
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
// [params.tracking]
// type = "float"
// default = 0
// min = -0.5
// max = 5
// unit = "percent"
// slider = [-0.1, 0.5]
// group = "Spacing"
// help = "Extra room between letters, as a share of their size. Joined letters stay joined."
//
// [params.leading]
// type = "float"
// default = 1.25
// min = 0.1
// max = 10
// unit = "percent"
// slider = [0.7, 2.5]
// group = "Spacing"
// help = "From one line to the next, as a share of the size of the letters."
//
// [params.width]
// type = "float"
// default = 0
// min = 0
// max = 20
// unit = "height"
// slider = [0, 2]
// group = "Fit"
// help = "How wide a line may be. 0 sets no limit."
//
// [params.wrap]
// type = "bool"
// default = true
// group = "Fit"
// when = { width = true }
// help = "Break a line that is too wide."
//
// [params.shrink]
// type = "bool"
// default = false
// group = "Fit"
// label = "Shrink to fit"
// when = { width = true }
// help = "Make the letters smaller, until the text fits the width and the height."
//
// [params.height]
// type = "float"
// default = 0
// min = 0
// max = 20
// unit = "height"
// slider = [0, 1]
// group = "Fit"
// when = { width = true, shrink = true }
// help = "How high all the lines may be. 0 sets no limit."
