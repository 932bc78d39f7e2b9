"""One small hospital, under the names that different systems give its tables and columns.

The names imitate each vendor's habits; they are no vendor's schema. A column is written
`NAME=column`: costvar's name for it, or `-values` for a decoy that must not be proposed.
"""

import numpy as np
import pandas as pd

STAYS = 120

STYLES = {
    "clarity": {
        "PAT_ENC_HSP.csv": """encounters PAT_ID=patient_id PAT_ENC_CSN_ID=encounter_id
            HSP_ACCOUNT_ID=account_id PAT_NAME=-person BIRTH_DATE=-day ADT_ARRIVAL_TIME=arrived_at
            HOSP_ADMSN_TIME=admitted_at HOSP_DISCH_TIME=discharged_at EXP_DISCHARGE_DATE=-day
            ADT_PAT_CLASS_C=-small ADT_PAT_CLASS_NAME=patient_class ADMISSION_PROV_ID=-doctor
            DISCH_DISP_NAME=discharge_disposition BILL_ATTEND_PROV_ID=provider_id
            HOSP_ADMSN_TYPE_NAME=admission_type HOSP_SERV_NAME=service_line""",
        "HSP_TRANSACTIONS.csv": """costs TX_ID=line_id HSP_ACCOUNT_ID=account_id TX_AMOUNT=charge
            SERVICE_DATE=service_date TX_POST_DATE=-day UB_REV_CODE_ID=cost_category
            PROC_ID=item_code PROCEDURE_DESC=description QUANTITY=quantity""",
        "HSP_ACCT_MULT_DRGS.csv": """drgs HSP_ACCOUNT_ID=account_id LINE=-small
            DRG_ID_TYPE_NAME=drg_system DRG_MPI_CODE=drg_code DRG_WEIGHT=-money""",
        "HSP_ACCT_DX_LIST.csv": """diagnoses HSP_ACCOUNT_ID=account_id LINE=is_principal
            DX_ID=-serial CURRENT_ICD10_LIST=code FINAL_DX_POA_NAME=present_on_admission""",
        "ORDER_MED.csv": """medications ORDER_MED_ID=-serial PAT_ID=-patient_id
            PAT_ENC_CSN_ID=encounter_id MEDICATION_ID=code DESCRIPTION=description
            ORDER_INST=ordered_at ORDER_END_TIME=-time ORDER_STATUS_NAME=status
            AUTHRZING_PROV_ID=ordered_by""",
        "ORDER_PROC.csv": """procedures ORDER_PROC_ID=-serial PAT_ENC_CSN_ID=encounter_id
            PROC_CODE=code DESCRIPTION=description ORDER_TIME=ordered_at""",
        "ORDER_RESULTS.csv": """measurements ORDER_PROC_ID=-serial PAT_ENC_CSN_ID=encounter_id
            COMPONENT_ID=code RESULT_TIME=measured_at ORD_NUM_VALUE=value REFERENCE_LOW=-money
            REFERENCE_UNIT=unit""",
    },
    "caboodle": {
        "HospitalAdmissionFact.parquet": """encounters EncounterKey=encounter_id
            PatientDurableKey=patient_id AdmissionInstant=admitted_at AdmissionDateKey=-day
            DischargeInstant=discharged_at DischargeDisposition=discharge_disposition
            AttendingProviderDurableKey=provider_id FinancialClass=payer AgeInYears=age
            LengthOfStayInDays=length_of_stay""",
        "CostFact.parquet": """costs EncounterKey=encounter_id TotalCost=-money IndirectCost=-money
            VariableDirectCost=variable_cost TotalDirectCost=direct_cost ChargeAmount=-money
            CostCenterName=cost_category""",
        "DrgEventFact.parquet": "drgs EncounterKey=encounter_id Type=drg_system Code=drg_code",
        "MedicationOrderFact.parquet": """medications MedicationOrderKey=-serial
            EncounterKey=encounter_id MedicationKey=code OrderedInstant=ordered_at""",
        "LabComponentResultFact.parquet": """measurements EncounterKey=encounter_id
            LabComponentKey=code CollectionInstant=-time ResultInstant=measured_at
            NumericValue=value""",
    },
    "cerner": {
        "ENCOUNTER.txt": """encounters ENCNTR_ID=encounter_id PERSON_ID=patient_id
            FIN_NBR=account_id REG_DT_TM=admitted_at DISCH_DT_TM=discharged_at UPDT_DT_TM=-time
            ARRIVE_DT_TM=arrived_at ENCNTR_TYPE_DISP=patient_class LOC_FACILITY_CD=facility_id
            DISCH_DISPOSITION_DISP=discharge_disposition MED_SERVICE_DISP=service_line""",
        "CHARGE.txt": """costs CHARGE_ITEM_ID=line_id ENCNTR_ID=encounter_id ITEM_PRICE=-money
            ITEM_EXTENDED_PRICE=charge ITEM_QUANTITY=quantity SERVICE_DT_TM=service_date
            CHARGE_DESCRIPTION=description DEPARTMENT=cost_category""",
        "RCC.txt": "cost_ratios DEPT=cost_category RCC=ratio",
        "DRG.txt": "drgs ENCNTR_ID=encounter_id SOURCE_VOCABULARY=drg_system DRG=drg_code",
        "DIAGNOSIS.txt": """diagnoses DIAGNOSIS_ID=-serial ENCNTR_ID=encounter_id
            SOURCE_IDENTIFIER=code DIAG_PRIORITY=is_principal
            PRESENT_ON_ADMIT_DISP=present_on_admission""",
    },
    "meditech": {
        "AdmVisits.xlsx": """encounters VisitID=encounter_id UnitNumber=patient_id
            AccountNumber=account_id AdmitDateTime=admitted_at DischargeDateTime=discharged_at
            InpatientOrOutpatient=patient_class FinancialClassName=payer Sex=sex""",
        "BarChargeTransactions.csv": """costs VisitID=encounter_id Amount=charge
            TransactionProcedureID=item_code TransactionCount=quantity
            ServiceDateTime=service_date""",
        "AbsDrgData.csv": "drgs VisitID=encounter_id AdmitDrg=-small FinalDrg=drg_code",
        "PhaRx.csv": """medications PrescriptionID=-serial VisitID=encounter_id DrugID=code
            EnterDateTime=ordered_at ProviderID=ordered_by""",
    },
    "analyst": {
        "IP_Discharges.csv": """encounters ENCNTR_ID=encounter_id FIN_NBR=account_id
            INPATIENT_ADMIT_DT_TM=admitted_at DISCH_DT_TM=discharged_at TOTAL_CHGS=-money""",
        "PA_Charge_Detail.csv": """costs CHG_SEQ=line_id FIN_NBR=account_id CDM_NBR=item_code
            UNITS=quantity UNIT_PRICE=-money EXT_PRICE=charge""",
        "HIM_Grouper.csv": "drgs FIN_NBR=account_id GROUPER=drg_system FINAL_DRG=drg_code",
        "HIM_Dx.csv": "diagnoses FIN_NBR=account_id DX_SEQ=is_principal ICD10_CD=code",
        "Pharmacy_Orders.csv": """medications ORDER_ID=-serial ENCNTR_ID=encounter_id
            CATALOG_CD=code ORDER_MNEMONIC=description DOSES_DISPENSED=quantity""",
        "Ancillary_Orders.csv": "procedures ENCNTR_ID=encounter_id CATALOG_CD=code QTY=quantity",
    },
    "home-made": {
        "IP discharges FY24.csv": """encounters Acct_#=encounter_id MRN=patient_id
            ADMDATE=admitted_at DISCHDATE=discharged_at Gender=sex Attending_MD=provider_id
            Surgeon=operating_provider_id Hospital=facility_id""",
        "finance.csv": """costs REF=encounter_id Dir_Cost=direct_cost Unit_Cost=-money
            CDM=item_code QTY=quantity""",
        "coding.csv": "drgs Visit=encounter_id MSDRG=drg_code",
        "file3.csv": "medications REF=encounter_id Drug_Name=code When=ordered_at",
    },
}


def values(kind, table, stay):
    """Plausible values of a column, for rows that belong to these stays."""
    rng = np.random.default_rng(len(kind))
    start = pd.Timestamp("2024-01-13 08:15") + pd.to_timedelta(stay, "D")
    codes = {"diagnoses": ["I50.9", "N17.9", "E11.65"]}.get(table, ["4101", "4177", "5230"])
    choices = {
        "person": ["Ada Quill", "Bo Marsh"],
        "small": [1, 2, 3],
        "is_principal": [1, 2, 3],
        "patient_class": ["Inpatient", "Inpatient", "Observation"],
        "discharge_disposition": ["Home or Self Care", "Skilled Nursing Facility", "Expired"],
        "admission_type": ["Elective", "Emergency"],
        "sex": ["F", "M"],
        "drg_system": ["MS-DRG"],
        "drg_code": ["470", "291", "871"],
        "code": codes,
        "item_code": codes,
        "present_on_admission": ["Yes", "No"],
        "status": ["Completed", "Canceled"],
        "ratio": [0.25, 0.4],
    }
    if kind in choices:
        return rng.choice(choices[kind], len(stay))
    if kind in ("encounter_id", "account_id", "patient_id"):
        return {"e": 70_000_000, "a": 4_100_000, "p": 900_000}[kind[0]] + stay
    if kind in ("serial", "line_id"):
        return 3_000_000_000 + np.arange(len(stay))
    if kind == "day" or kind.endswith("_date"):
        return start.strftime("%m/%d/%Y")
    if kind == "time" or kind.endswith("_at"):
        return start + pd.Timedelta(days=3 * (kind == "discharged_at"))
    if kind in ("money", "charge", "value") or kind.endswith("_cost"):
        return rng.uniform(5, 900, len(stay)).round(2)
    if kind in ("age", "quantity", "length_of_stay"):
        return rng.integers(1, 90, len(stay))
    return rng.choice([f"Secret {letter}" for letter in "ABCD"], len(stay))


def write_style(folder, style):
    """Write the files. Returns each table's file, and the hospital's name for each column."""
    folder.mkdir(parents=True, exist_ok=True)
    files, columns = {}, {}
    for file, text in style.items():
        table, *pairs = text.split()
        kinds = dict(pair.split("=") for pair in pairs)
        stay = np.repeat(np.arange(STAYS), 1 if table in ("encounters", "drgs") else 3)
        rows = pd.DataFrame({name: values(k.lstrip("-"), table, stay) for name, k in kinds.items()})
        if file.endswith(".parquet"):
            rows.to_parquet(folder / file)
        elif file.endswith(".xlsx"):
            rows.to_excel(folder / file, index=False)
        else:
            rows.to_csv(folder / file, index=False, sep="|" if file.endswith(".txt") else ",")
        files[table] = file
        columns[table] = {kind: name for name, kind in kinds.items() if kind[0] != "-"}
    return files, columns
