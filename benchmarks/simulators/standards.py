"""Writes a simulated hospital's files again as Tuva claims and as OMOP tables, with few columns.

Each holds more money than the hospital spent, as real ones do: claims that were replaced, lines of
totals, professional claims, and visits' totals beside the costs of their drugs.
"""

from decimal import Decimal
from pathlib import Path

import duckdb

_STAYS = """
    create table stays as
    select
        encounters.*, drgs.drg_code, row_number() over (order by encounter_id) as n,
        dense_rank() over (order by patient_id) as person,
        admitted_at::date as first_day, discharged_at::date as last_day,
        case discharge_disposition
            when 'Expired' then '20' when 'Hospice' then '50' when 'Home health' then '06'
            when 'Skilled nursing facility' then '03' when 'Transfer to another hospital' then '02'
            when 'Left against medical advice' then '07' else '01'
        end as status
    from encounters join drgs using (encounter_id) where drg_system = 'MS-DRG';
    create table lines as
    select * replace (direct_cost::decimal(18, 2) as direct_cost) from costs
"""
_TUVA = {
    # Every third long stay has an interim bill, and every fifth of the rest was billed twice.
    "medical_claim": """
        with billed as (
            select
                n, case
                    when n % 3 = 0 and last_day > first_day + 4
                        then if(service_date <= first_day + 2, '112', '114')
                    when n % 5 = 0 then '117' else '111'
                end as bill_type,
                case cost_category
                    when 'Room and nursing' then '0120' when 'Intensive care' then '0200'
                    when 'Pharmacy' then '0250' when 'Supplies and implants' then '0278'
                    when 'Laboratory' then '0300' when 'Operating room' then '0360'
                    when 'Blood' then '0390' when 'Therapy' then '0420' else '0320'
                end as revenue_code,
                sum(quantity) as units, sum(direct_cost) as amount
            from lines join stays using (encounter_id) group by all
        ),
        sent as (
            from billed
            union all select n, '111', revenue_code, units, amount + 7 from billed
            where bill_type = '117'
            union all select n, bill_type, '0001', 0, sum(amount) from billed group by all
            union all select n, null, null, 1, 150 from stays
        ),
        coded as (
            select
                encounter_id, list(code order by not is_principal, code) as codes,
                list(present_on_admission order by not is_principal, code) as flags
            from diagnoses group by all
        )
        select
            concat_ws('-', encounter_id, coalesce(bill_type, 'P')) as claim_id,
            if(bill_type is null, 'professional', 'institutional') as claim_type,
            patient_id as person_id, first_day as admission_date,
            if(bill_type = '114', first_day + 3, first_day) as claim_start_date,
            if(bill_type = '112', first_day + 2, last_day) as claim_end_date,
            if(bill_type = '112', '30', status) as discharge_disposition_code,
            bill_type as bill_type_code, 'ms-drg' as drg_code_type, drg_code,
            revenue_code as revenue_center_code, units as service_unit_quantity,
            provider_id as rendering_npi, facility_id as facility_npi, amount as allowed_amount,
            {codes}
        from sent join stays using (n) left join coded using (encounter_id)
    """.format(
        codes=", ".join(
            f"codes[{at}] as diagnosis_code_{at}, flags[{at}] as diagnosis_poa_{at}"
            for at in range(1, 9)
        )
    ),
    "eligibility": """
        select
            patient_id as person_id, if(min(sex) = 'F', 'female', 'male') as gender,
            min(first_day - (age * 365.25 + 100)::int) as birth_date
        from stays group by all
    """,
}
_OMOP = {
    "visit_occurrence": """
        select
            n as visit_occurrence_id, person as person_id, 9201 as visit_concept_id,
            admitted_at as visit_start_datetime, discharged_at as visit_end_datetime,
            dense_rank() over (order by provider_id) as provider_id,
            dense_rank() over (order by facility_id) as care_site_id,
            discharge_disposition as discharged_to_source_value
        from stays
    """,
    "person": """
        select
            person as person_id, min(year(first_day) - age) as year_of_birth,
            if(min(sex) = 'F', 8532, 8507) as gender_concept_id
        from stays group by all
    """,
    "drug_exposure": """
        select
            row_number() over (order by n, item_code) as drug_exposure_id, n as visit_occurrence_id,
            0 as drug_concept_id, item_code as drug_source_value, sum(quantity) as quantity,
            min(service_date) as drug_exposure_start_date
        from lines join stays using (encounter_id) where cost_category = 'Pharmacy'
        group by n, item_code
    """,
    "condition_occurrence": """
        select
            n as visit_occurrence_id, code as condition_source_value,
            if(is_principal, 32902, 32908) as condition_status_concept_id
        from diagnoses join stays using (encounter_id)
    """,
    "measurement": """
        select
            n as visit_occurrence_id, code as measurement_source_value, value as value_as_number,
            measured_at as measurement_datetime, unit as unit_source_value
        from measurements join stays using (encounter_id)
    """,
    "cost": """
        select n as cost_event_id, 'Visit' as cost_domain_id, sum(direct_cost) as total_cost,
            drg_code as drg_source_value
        from lines join stays using (encounter_id) group by all
        union all
        select row_number() over (order by n, item_code), 'Drug', sum(direct_cost), null
        from lines join stays using (encounter_id) where cost_category = 'Pharmacy'
        group by n, item_code
    """,
}


def write_standard(connector: str, hospital: Path, folder: Path) -> None:
    """Write `<table>/simulated.parquet` for `tuva` or `omop`."""
    with duckdb.connect() as connection:
        for path in hospital.glob("*.parquet"):
            connection.read_parquet(str(path)).create_view(path.stem)
        connection.execute(_STAYS)
        for name, query in {"tuva": _TUVA, "omop": _OMOP}[connector].items():
            (folder / name).mkdir(parents=True)
            connection.sql(query).write_parquet(str(folder / name / "simulated.parquet"))
    (folder / "truth.json").write_text('{"simulated": true}')


def stay_costs(hospital: Path) -> list[Decimal]:
    """What each stay truly cost, in the order of their ids."""
    lines = duckdb.connect().read_parquet(str(hospital / "costs.parquet"))
    sums = lines.aggregate("encounter_id, sum(direct_cost::decimal(18, 2))", "encounter_id")
    return [cost for _, cost in sums.order("encounter_id").fetchall()]
