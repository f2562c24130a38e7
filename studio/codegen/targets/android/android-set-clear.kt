/** A layer sees only its own content, so the transition's other picture is clear. */
@RequiresApi(33)
private fun RuntimeShader.setClear(name: String) =
    setInputShader(name, LinearGradient(0f, 0f, 1f, 0f, 0, 0, Shader.TileMode.CLAMP))
