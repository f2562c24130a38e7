content.compositingGroup().visualEffect { [{{captures}}] view, proxy in
    {{locals}}
    return view
        {{effects}}
}
