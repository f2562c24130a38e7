/**
 * The keyframes of one number. A key is its time and its value, and then the control points of the
 * move to the next key, unless that is straight.
 */
private class {{name}}Track(private val after: After, private vararg val keys: FloatArray) {
    enum class After { Hold, Repeat, PingPong }

    fun at(seconds: Float): Float {
        val first = keys.first()[0]
        val last = keys.last()[0]
        val span = last - first
        val time = when {
            seconds <= last || after == After.Hold -> seconds
            after == After.Repeat -> first + (seconds - first) % span
            else -> last - abs((seconds - first) % (2 * span) - span)
        }
        val next = keys.indexOfFirst { it[0] > time }
        if (next < 0) return keys.last()[1]
        if (next == 0) return keys.first()[1]
        val a = keys[next - 1]
        val b = keys[next]
        val share = (time - a[0]) / (b[0] - a[0])
        val amount = if (a.size > 2) CubicBezierEasing(a[2], a[3], a[4], a[5]).transform(share) else share
        return a[1] + (b[1] - a[1]) * amount
    }
}
