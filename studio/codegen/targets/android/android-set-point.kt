@RequiresApi(33)
private fun RuntimeShader.setPoint(name: String, point: Offset) = setFloatUniform(name, point.x, point.y)
