/** The design's seconds since this was first composed. They stay at 0 while animations are removed. */
@Composable
fun remember{{name}}Time(durationMillis: Int = {{milliseconds}}): () -> Float {
    val time = remember { mutableFloatStateOf(0f) }
    LaunchedEffect(durationMillis) {
        if (Build.VERSION.SDK_INT < 33 || !ValueAnimator.areAnimatorsEnabled()) return@LaunchedEffect
        val before = time.floatValue
        val start = withInfiniteAnimationFrameMillis { it }
        while (true) {
            val elapsed = withInfiniteAnimationFrameMillis { it - start }
            time.floatValue = before + {{duration}} * elapsed / durationMillis.coerceAtLeast(1)
        }
    }
    return remember { { time.floatValue } }
}
