/**
 * Shows the content part of the way through the transition, as for a drag.
 *
 * @param amount From 0 to 1, evenly in time. The design's easing is applied to it.
 */
@Composable
fun Modifier.{{call}}(
    amount: () -> Float,
    isLeaving: Boolean = false,
    settings: {{name}}Settings = {{name}}Settings(),
): Modifier {
    if (Build.VERSION.SDK_INT < 33) return graphicsLayer { alpha = if (isLeaving) 1f - amount() else amount() }
    {{shaders}}
    return this
        {{layers}}
}

/** Brings the content in and takes it out, over whatever is behind it. */
@Composable
fun {{name}}Visibility(
    visible: Boolean,
    modifier: Modifier = Modifier,
    settings: {{name}}Settings = {{name}}Settings(),
    durationMillis: Int = {{milliseconds}},
    content: @Composable () -> Unit,
) {
    // This changes only at rest, so that a transition which is interrupted plays backwards.
    var isLeaving by remember { mutableStateOf(visible) }
    val presence by animateFloatAsState(
        targetValue = if (visible) 1f else 0f,
        animationSpec = tween(durationMillis, easing = LinearEasing),
        label = "{{name}}Visibility",
        finishedListener = { isLeaving = it == 1f },
    )
    if (visible || isLeaving || presence > 0f) {
        Box(modifier.{{call}}({ if (isLeaving) 1f - presence else presence }, isLeaving, settings)) { content() }
    }
}

/** Plays the transition whenever [targetState] changes: the old content leaves from above the new. */
@Composable
fun <T> {{name}}Content(
    targetState: T,
    modifier: Modifier = Modifier,
    settings: {{name}}Settings = {{name}}Settings(),
    durationMillis: Int = {{milliseconds}},
    content: @Composable (T) -> Unit,
) {
    val latestState by rememberUpdatedState(targetState)
    val latestDuration by rememberUpdatedState(durationMillis)
    var states by remember { mutableStateOf(listOf(targetState)) } // then the one that is leaving
    val amount = remember { Animatable(0f) }
    LaunchedEffect(amount) {
        // A change that comes meanwhile waits for this one, and only the latest is played.
        snapshotFlow { latestState }.collect { next ->
            if (next == states.first()) return@collect
            amount.snapTo(0f)
            states = listOf(next, states.first())
            amount.animateTo(1f, tween(latestDuration, easing = LinearEasing))
            states = listOf(next)
        }
    }
    Box(modifier) {
        for ((index, state) in states.withIndex()) {
            key(state) {
                Box(Modifier.{{call}}({ if (index == 0) 0f else amount.value }, true, settings)) { content(state) }
            }
        }
    }
}
