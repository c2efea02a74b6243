rastrum_layer(clip)
