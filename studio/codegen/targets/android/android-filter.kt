/** {{summary}} */
@Composable
fun Modifier.{{call}}(
    settings: {{name}}Settings = {{name}}Settings(),
    {{time}}
): Modifier {
    if (Build.VERSION.SDK_INT < 33) return this
    {{shaders}}
    return this
        {{layers}}
}
