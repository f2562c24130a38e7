// title = "Adjustment"
// description = "Its modifiers act on all the layers below it."
// kind = "generator"
