@RequiresApi(33)
private fun RuntimeShader.setColor(name: String, color: Color) {
    val srgb = color.convert(ColorSpaces.Srgb)
    setFloatUniform(name, srgb.red, srgb.green, srgb.blue, srgb.alpha)
}
