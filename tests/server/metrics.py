from prometheus_client.parser import text_string_to_metric_families


def measured(http, name, **labels):
    return sum(
        sample.value
        for family in text_string_to_metric_families(http.get("/metrics").text)
        for sample in family.samples
        if sample.name == f"poker_dice_{name}" and labels.items() <= sample.labels.items()
    )
