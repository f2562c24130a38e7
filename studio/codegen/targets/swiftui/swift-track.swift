/// The keyframes of one number. A key is its time and its value, and then the control points of
/// the move to the next key, unless that is straight.
{{available}}
private struct {{name}}Track: Sendable {
    enum After: Sendable { case hold, cycle, pingPong }

    let after: After
    let keys: [[Double]]

    func value(at seconds: Double) -> Double {
        let first = keys[0][0]
        let last = keys[keys.count - 1][0]
        let span = last - first
        var time = seconds
        if seconds > last && after == .cycle {
            time = first + (seconds - first).truncatingRemainder(dividingBy: span)
        } else if seconds > last && after == .pingPong {
            let lap = (seconds - first).truncatingRemainder(dividingBy: 2 * span)
            time = last - abs(lap - span)
        }
        guard let next = keys.firstIndex(where: { $0[0] > time }) else { return keys[keys.count - 1][1] }
        guard next > 0 else { return keys[0][1] }
        let a = keys[next - 1]
        let b = keys[next]
        var amount = (time - a[0]) / (b[0] - a[0])
        if a.count > 2 {
            let start = UnitPoint(x: a[2], y: a[3])
            let end = UnitPoint(x: a[4], y: a[5])
            amount = UnitCurve.bezier(startControlPoint: start, endControlPoint: end).value(at: amount)
        }
        return a[1] + (b[1] - a[1]) * amount
    }
}
