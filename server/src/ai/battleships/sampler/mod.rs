//! A sampler over the layouts that agree with a chart.
