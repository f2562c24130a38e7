/** The design's seconds, which run once from when this is first composed. */
@Composable
fun remember{{name}}Time(durationMillis: Int = {{milliseconds}}): () -> Float {
    val time = remember { Animatable(0f) }
    LaunchedEffect(time) { time.animateTo({{duration}}, tween(durationMillis, easing = LinearEasing)) }
    return remember { { time.value } }
}
